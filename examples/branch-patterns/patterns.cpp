#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

constexpr int kOrders = 1 << 17;
constexpr int kLarge = 1000;

// Half large and half small, in a random pattern that starts again
// after every `period` orders.
std::vector<int> repeating(int64_t period) {
  std::vector<int> sizes(kOrders, 1);
  std::fill_n(sizes.begin(), period / 2, kLarge);
  std::shuffle(sizes.begin(), sizes.begin() + period, std::mt19937(42));
  for (int64_t i = period; i < kOrders; ++i) {
    sizes[i] = sizes[i - period];  // The repetition.
  }
  return sizes;
}

[[gnu::noinline]] int keep_large(const int* sizes, int* out) {
  int kept = 0;
  for (int i = 0; i < kOrders; ++i) {
    if (sizes[i] >= kLarge) {  // The same branch as before.
      out[kept] = sizes[i];
      ++kept;
    }
  }
  return kept;
}

// The same orders, with all the small ones first.
std::vector<int> grouped(std::vector<int> sizes) {
  std::ranges::partition(sizes, [](int size) { return size < kLarge; });
  return sizes;
}

void run(benchmark::State& state, const std::vector<int>& sizes) {
  std::vector<int> out(kOrders);
  int kept = 0;
  for (auto _ : state) {
    kept = keep_large(sizes.data(), out.data());
    benchmark::ClobberMemory();  // Makes the stores really happen.
  }
  state.counters["checksum"] =
      std::accumulate(out.begin(), out.begin() + kept, 0.0);
}

void Repeating(benchmark::State& state) {
  run(state, repeating(state.range(0)));
}
BENCHMARK(Repeating)->RangeMultiplier(4)->Range(8, kOrders);

void Grouped(benchmark::State& state) {
  run(state, grouped(repeating(state.range(0))));
}
BENCHMARK(Grouped)->RangeMultiplier(4)->Range(8, kOrders);

BENCHMARK_MAIN();
