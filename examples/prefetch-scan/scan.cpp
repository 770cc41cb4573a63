#include <benchmark/benchmark.h>

#include <map>
#include <vector>

[[gnu::noinline]] int plain(const int* sizes, size_t count) {
  int total = 0;
  for (size_t i = 0; i < count; ++i) total += sizes[i];
  return total;
}

constexpr size_t kAhead = 16;  // One cache line.

[[gnu::noinline]] int ahead(const int* sizes, size_t count) {
  int total = 0;
  for (size_t i = 0; i < count; ++i) {
    __builtin_prefetch(sizes + i + kAhead);
    total += sizes[i];
  }
  return total;
}

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
const std::vector<int>& sizes_of(size_t count) {
  static std::map<size_t, std::vector<int>> made;
  std::vector<int>& sizes = made[count];
  if (!sizes.empty()) return sizes;
  sizes.resize(count + kAhead);
  for (size_t i = 0; i < count; ++i) sizes[i] = i % 100;
  return sizes;
}

void run(benchmark::State& state, int (*sum)(const int*, size_t)) {
  const size_t count = state.range(0) * 1024 / sizeof(int);
  const int* sizes = sizes_of(count).data();
  int total = 0;
  for (auto _ : state) {
    total = sum(sizes, count);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Plain(benchmark::State& state) { run(state, plain); }
BENCHMARK(Plain)->RangeMultiplier(16)->Range(16, 65'536);

void Prefetched(benchmark::State& state) { run(state, ahead); }
BENCHMARK(Prefetched)->RangeMultiplier(16)->Range(16, 65'536);

BENCHMARK_MAIN();
