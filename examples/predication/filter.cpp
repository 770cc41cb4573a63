#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

constexpr int kOrders = 100'000;
constexpr int kLarge = 1000;

[[gnu::noinline]] int keep_branchy(const int* sizes, int* out) {
  int kept = 0;
  for (int i = 0; i < kOrders; ++i) {
    if (sizes[i] >= kLarge) {  // Decides what runs next.
      out[kept] = sizes[i];
      ++kept;
    }
  }
  return kept;
}

[[gnu::noinline]] int keep_branchless(const int* sizes, int* out) {
  int kept = 0;
  for (int i = 0; i < kOrders; ++i) {
    const int size = sizes[i];
    out[kept] = size;        // Always write...
    kept += size >= kLarge;  // ...but move on only if it was large.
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

void run(benchmark::State& state, int (*keep)(const int*, int*)) {
  const std::vector<int> sizes = orders(state.range(0));
  std::vector<int> out(kOrders);
  int kept = 0;
  for (auto _ : state) {
    kept = keep(sizes.data(), out.data());
    benchmark::ClobberMemory();  // Makes the stores really happen.
  }
  uint32_t hash = kept;  // Of every order kept, in order.
  for (int i = 0; i < kept; ++i) hash = hash * 31 + out[i];
  state.counters["checksum"] = hash;
}

void Branchy(benchmark::State& state) {
  run(state, keep_branchy);
}
BENCHMARK(Branchy)->DenseRange(0, 100, 10);

void Branchless(benchmark::State& state) {
  run(state, keep_branchless);
}
BENCHMARK(Branchless)->DenseRange(0, 100, 10);

BENCHMARK_MAIN();
