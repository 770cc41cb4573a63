#include <benchmark/benchmark.h>

#include <random>
#include <vector>

// Folds the prices into one number, in a way that depends on each.
[[gnu::noinline]] unsigned plain(const std::vector<unsigned>& prices) {
  unsigned level = 0;
  for (const unsigned price : prices) {
    if (price < 500) level = level + price;
    else level = level ^ price;
  }
  return level;
}

[[gnu::noinline]] unsigned hinted(const std::vector<unsigned>& prices) {
  unsigned level = 0;
  for (const unsigned price : prices) {
    if (price < 500) [[likely]] level = level + price;  // Half the time.
    else level = level ^ price;
  }
  return level;
}

std::vector<unsigned> random_prices() {
  std::mt19937 random(42);
  std::vector<unsigned> prices(100'000);
  for (unsigned& price : prices) price = random() % 1000;
  return prices;
}

void run(benchmark::State& state,
         unsigned (*fold)(const std::vector<unsigned>&)) {
  const std::vector<unsigned> prices = random_prices();
  unsigned level = 0;
  for (auto _ : state) {
    level = fold(prices);
    benchmark::DoNotOptimize(level);
  }
  state.counters["checksum"] = level;
}

void Plain(benchmark::State& state) { run(state, plain); }
BENCHMARK(Plain);

void Hinted(benchmark::State& state) { run(state, hinted); }
BENCHMARK(Hinted);

BENCHMARK_MAIN();
