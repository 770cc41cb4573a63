#include <hotpath_team.h>

#include <array>
#include <atomic>
#include <string>

constexpr int kMostThreads = 8;

struct Packed {  // Eight of these fit in one cache line.
  std::atomic<long> orders = 0;
};

struct alignas(64) Padded {  // Each has a line to itself.
  std::atomic<long> orders = 0;
};

constexpr long kEach = 500'000;

// One function for both. It cannot tell what lies beside its counter.
[[gnu::noinline]] void count(std::atomic<long>& orders) {
  for (long i = 0; i < kEach; ++i) {
    orders.fetch_add(1, std::memory_order_relaxed);
  }
}

template <typename Counter>
void take_turn(std::string name, int threads) {
  alignas(64) std::array<Counter, kMostThreads> counters;
  const int64_t ns = hotpath::team(threads, [&](int member) {
    count(counters[member].orders);  // No two threads touch the same one.
  });
  long total = 0;
  for (const Counter& counter : counters) total += counter.orders;
  name += "/" + std::to_string(threads);
  hotpath::time(name, double(ns) / kEach);
  hotpath::checksum(name, total);
}

int main() {
  const int most = std::min<int>(hotpath::cores().size(), kMostThreads);
  for (int turn = 0; turn < 10; ++turn) {
    for (int threads = 1; threads <= most; threads *= 2) {
      take_turn<Packed>("Packed", threads);
      take_turn<Padded>("Padded", threads);
    }
  }
}
