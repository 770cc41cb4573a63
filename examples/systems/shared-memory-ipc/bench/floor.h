// What the hardware asks for a hop, with no library: 16 bytes in a cache line.
#pragma once

#include <array>

#include "ipc_waiting.h"
#include "processes.h"

// With one line, it goes to and fro, which is the least that a round trip can
// cost. With two, each side writes its own, as one-way links must. Where a line
// lives in the last cache matters, so it goes round many, as a ring does.
template <size_t kLines>
void time_floor(const std::string& name, uint64_t trips) {
  struct alignas(128) Line {
    std::atomic<uint64_t> stamp;
    std::array<uint64_t, 2> message;
  };
  constexpr uint64_t kPlaces = 64;
  constexpr uint64_t kStay = 64;
  const Shared<std::array<std::array<Line, kLines>, kPlaces>> places;
  in_processes(2, [&](size_t side, const auto& meet) {
    uint64_t sum = 0;
    int64_t began = 0;
    meet();
    for (uint64_t trip = 0; trip < trips + kPlaces * kStay; ++trip) {
      if (trip == kPlaces * kStay) {
        began = hotpath::now();
        sum = 0;
      }
      auto& lines = (*places)[trip / kStay % kPlaces];
      Line& out = lines[side % kLines];
      Line& in = lines[(1 - side) % kLines];
      // Release and acquire keep the message ahead of its stamp. On x86 both
      // are a plain `mov`, so all that is timed is the line's journey.
      const auto send = [&](uint64_t value) {
        out.message = {value, value};
        out.stamp.store(2 * trip + 1 + side, std::memory_order_release);
      };
      if (side == 0) send(trip - kPlaces * kStay);
      while (in.stamp.load(std::memory_order_acquire) != 2 * trip + 2 - side) {
        ipc::detail::relax();
      }
      const uint64_t value = in.message[0] & in.message[1];
      if (side == 1) send(value);
      if (trip < kPlaces * kStay + kChecked) sum = 31 * sum + value;
    }
    if (side == 1) return;
    hotpath::time(name + "/hop:16", double(hotpath::now() - began) / double(2 * trips));
    hotpath::checksum(name + "/hop:16", sum);
  });
}
