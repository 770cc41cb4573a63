#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <thread>

struct Trade {
  std::uint16_t venue;
  std::uint16_t shares;
};

struct Tally {
  std::int64_t shares = 0;
  std::int64_t trades = 0;
  int largest = 0;
};

using Tallies = std::array<Tally, 16>;

Tallies tally(std::span<const Trade> first, std::span<const Trade> second) {
  Tallies tallies;
  std::mutex mutex;
  const auto read = [&](std::span<const Trade> feed) {
    for (const Trade trade : feed) {
      const std::lock_guard lock(mutex);
      Tally& venue = tallies[trade.venue];
      venue.shares += trade.shares;
      venue.trades += 1;
      venue.largest = std::max<int>(venue.largest, trade.shares);
    }
  };
  std::thread other(read, second);
  read(first);
  other.join();
  return tallies;
}
