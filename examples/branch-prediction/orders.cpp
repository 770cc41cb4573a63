#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

constexpr int kOrders = 100'000;
constexpr int kLarge = 1000;

// Copies the large orders to `out`. Both benchmarks call this.
[[gnu::noinline]] int keep_large(const int* sizes, int* out) {
  int kept = 0;
  for (int i = 0; i < kOrders; ++i) {
    if (sizes[i] >= kLarge) {  // The CPU has to guess this.
      out[kept] = sizes[i];
      ++kept;
    }
  }
  return kept;
}

// 100,000 order sizes in random order, `percent` of them large.
std::vector<int> orders(int64_t percent) {
  std::mt19937 random(42);
  std::vector<int> sizes(kOrders);
  for (int i = 0; i < kOrders; ++i) {
    const int base = i % 100 < percent ? kLarge : 0;
    sizes[i] = base + static_cast<int>(random() % kLarge);
  }
  std::shuffle(sizes.begin(), sizes.end(), random);
  return sizes;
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

void Shuffled(benchmark::State& state) {
  run(state, orders(state.range(0)));
}
BENCHMARK(Shuffled)->DenseRange(0, 100, 10);

void Grouped(benchmark::State& state) {
  run(state, grouped(orders(state.range(0))));
}
BENCHMARK(Grouped)->DenseRange(0, 100, 10);

BENCHMARK_MAIN();
