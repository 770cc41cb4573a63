#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>
#include <vector>

constexpr int kOrders = 100'000;
constexpr int kLarge = 1000;

// Only counts the large orders. Both benchmarks call this.
[[gnu::noinline]] int count_large(const int* sizes) {
  int count = 0;
  for (int i = 0; i < kOrders; ++i) {
    if (sizes[i] >= kLarge) {  // An `if`, but is it a branch?
      ++count;
    }
  }
  return count;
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
  int count = 0;
  for (auto _ : state) {
    count = count_large(sizes.data());
    benchmark::DoNotOptimize(count);  // Makes the result count as used.
  }
  state.counters["checksum"] = count;
}

void Shuffled(benchmark::State& state) {
  run(state, orders(50));
}
BENCHMARK(Shuffled);

void Grouped(benchmark::State& state) {
  run(state, grouped(orders(50)));
}
BENCHMARK(Grouped);

BENCHMARK_MAIN();
