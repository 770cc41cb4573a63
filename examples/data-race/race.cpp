#include <hotpath_team.h>

#include <cstdio>

constexpr long kEach = 2'000'000;

long orders = 0;

[[gnu::noinline]] void count_order() {
  ++orders;  // A deliberate data race. Never do this.
}

int main() {
  const hotpath::Plot plot{"Lost", "Threads", "Orders not counted (%)"};
  const int cores = hotpath::cores().size();
  for (int threads = 1; threads <= cores; threads *= 2) {
    orders = 0;
    hotpath::team(threads, [](int) {  // Each on a core of its own.
      for (long i = 0; i < kEach; ++i) count_order();
    });
    const long expected = threads * kEach;
    std::printf("%d: counted %ld of %ld\n", threads, orders, expected);
    plot.add("Lost", threads, 100.0 * (expected - orders) / expected);
  }
}
