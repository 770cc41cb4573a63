#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>
#include <vector>

constexpr int kOrders = 100'000;
constexpr int kLarge = 1000;

// Only large orders pay a fee, and it takes two divisions to find.
inline int fee(int size, int lot) { return size / lot + 5000 / (size + lot); }

[[gnu::noinline]] int fees_branchy(const int* sizes, int lot) {
  int total = 0;
  for (int i = 0; i < kOrders; ++i) {
    if (sizes[i] >= kLarge) total += fee(sizes[i], lot);
  }
  return total;
}

[[gnu::noinline]] int fees_branchless(const int* sizes, int lot) {
  int total = 0;
  for (int i = 0; i < kOrders; ++i) {
    const int mask = (kLarge - 1 - sizes[i]) >> 31;  // All ones if large.
    total += fee(sizes[i], lot) & mask;              // Always divides.
  }
  return total;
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

void run(benchmark::State& state, int (*fees)(const int*, int)) {
  const std::vector<int> sizes = orders(state.range(0));
  int lot = 100;
  int total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(lot);  // As if read from a file.
    total = fees(sizes.data(), lot);
    benchmark::DoNotOptimize(total);  // Makes the result count as used.
  }
  state.counters["checksum"] = total;
}

void Branchy(benchmark::State& state) {
  run(state, fees_branchy);
}
BENCHMARK(Branchy)->Arg(1)->DenseRange(10, 50, 10);

void Branchless(benchmark::State& state) {
  run(state, fees_branchless);
}
BENCHMARK(Branchless)->Arg(1)->DenseRange(10, 50, 10);

BENCHMARK_MAIN();
