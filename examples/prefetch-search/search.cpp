#include <benchmark/benchmark.h>

#include <map>
#include <vector>

// Each finds the last price that is not above the key.
[[gnu::noinline]] const int* plain(const int* low, size_t count, int key) {
  while (count > 1) {
    const size_t half = count / 2;
    count -= half;
    low += half * (low[half] <= key);
  }
  return low;
}

[[gnu::noinline]] const int* ahead(const int* low, size_t count, int key) {
  while (count > 1) {
    const size_t half = count / 2;
    count -= half;
    __builtin_prefetch(low + count / 2);         // If it goes left.
    __builtin_prefetch(low + half + count / 2);  // If it goes right.
    low += half * (low[half] <= key);
  }
  return low;
}

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
// Its size is a little short of a power of two, so that the middles do not
// share a cache set.
const std::vector<int>& prices_of(size_t kib) {
  static std::map<size_t, std::vector<int>> made;
  std::vector<int>& prices = made[kib];
  if (!prices.empty()) return prices;
  prices.resize(kib * 1000 / sizeof(int) - 7);
  for (size_t i = 0; i < prices.size(); ++i) prices[i] = 3 * i;
  return prices;
}

// Each key depends on the last answer, so this times a search's latency.
long searches(const std::vector<int>& prices, auto search, uint64_t& seed) {
  long total = 0;
  for (int i = 0; i < 100; ++i) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    const int key = ((seed >> 32) * 3 * prices.size()) >> 32;
    const int found = *search(prices.data(), prices.size(), key);
    seed += found;
    total += found;
  }
  return total;
}

void run(benchmark::State& state, auto search) {
  const std::vector<int>& prices = prices_of(state.range(0));
  static uint64_t seed = 1;  // It carries on, so that no key comes twice.
  for (auto _ : state) benchmark::DoNotOptimize(searches(prices, search, seed));
  uint64_t fixed_seed = 1;
  state.counters["checksum"] = searches(prices, search, fixed_seed);
}

void Plain(benchmark::State& state) { run(state, plain); }
BENCHMARK(Plain)->RangeMultiplier(4)->Range(16, 65'536);

void Prefetched(benchmark::State& state) { run(state, ahead); }
BENCHMARK(Prefetched)->RangeMultiplier(4)->Range(16, 65'536);

BENCHMARK_MAIN();
