#include <algorithm>
#include <cstddef>
#include <span>

constexpr std::size_t kBurst = 64;

void trace_back(std::span<const int> replaces, std::span<int> orders) {
  for (std::size_t at = 0; at < orders.size(); at += kBurst) {
    const auto burst = orders.subspan(at, std::min(kBurst, orders.size() - at));
    for (bool moved = true; moved;) {
      moved = false;
      for (int& order : burst) {
        const int earlier = replaces[order];
        moved = earlier != order;  // Stops when the burst's last trail ends.
        order = earlier;
      }
    }
  }
}
