#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>
#include <vector>

using Levels = std::vector<int>;  // Prices, in rising order.

// Both count the levels that are below the price.
[[gnu::noinline]] long scan(const Levels& levels, int price) {
  int below = 0;
  for (int level : levels) below += level < price;  // Reads them all.
  return below;
}

[[gnu::noinline]] long bisect(const Levels& levels, int price) {
  return std::lower_bound(levels.begin(), levels.end(), price) -
         levels.begin();
}

void search(benchmark::State& state, long (*find)(const Levels&, int)) {
  const int size = static_cast<int>(state.range(0));
  Levels levels(size);
  for (int i = 0; i < size; ++i) levels[i] = 10 * i;

  // Too many prices for a branch predictor to learn their order.
  std::vector<unsigned> draws(1 << 16);
  std::generate(draws.begin(), draws.end(), std::mt19937(42));
  const auto price = [&](size_t at) {
    const unsigned draw = draws[at % (1 << 16)] >> 16;
    return static_cast<int>(draw * size * 10 >> 16);
  };

  size_t at = 0;
  for (auto _ : state) benchmark::DoNotOptimize(find(levels, price(at++)));

  long total = 0;
  for (at = 0; at < 100; ++at) total += find(levels, price(at));
  state.counters["checksum"] = static_cast<double>(total);
}

void Bisect(benchmark::State& state) { search(state, bisect); }
BENCHMARK(Bisect)->RangeMultiplier(4)->Range(4, 4096);

void Scan(benchmark::State& state) { search(state, scan); }
BENCHMARK(Scan)->RangeMultiplier(4)->Range(4, 4096);
