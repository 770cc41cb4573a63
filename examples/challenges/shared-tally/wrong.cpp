#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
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

static Tallies read_feed(std::span<const Trade> feed) {
  Tallies own;
  for (const Trade trade : feed) {
    Tally& venue = own[trade.venue];
    venue.shares += trade.shares;
    venue.trades += 1;
    venue.largest = std::max<int>(venue.largest, trade.shares);
  }
  return own;
}

Tallies tally(std::span<const Trade> first, std::span<const Trade> second) {
  Tallies theirs;
  std::thread other([&] { theirs = read_feed(second); });
  Tallies ours = read_feed(first);
  other.join();
  for (std::size_t venue = 0; venue < ours.size(); ++venue) {
    ours[venue].shares += theirs[venue].shares;
    ours[venue].trades += theirs[venue].trades;
    ours[venue].largest += theirs[venue].largest;  // Not every field is a sum.
  }
  return ours;
}
