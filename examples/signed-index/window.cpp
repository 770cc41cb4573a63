#include <benchmark/benchmark.h>

#include <numeric>
#include <vector>

// Adds up the 256 sizes from `start` on.
[[gnu::noinline]] int window_unsigned(const int* sizes, unsigned start) {
  int total = 0;
  for (unsigned i = 0; i < 256; ++i) total += sizes[start + i];  // May wrap.
  return total;
}

[[gnu::noinline]] int window_signed(const int* sizes, int start) {
  int total = 0;
  for (int i = 0; i < 256; ++i) total += sizes[start + i];  // Cannot.
  return total;
}

template <class Index>
void run(benchmark::State& state, int (*window)(const int*, Index)) {
  std::vector<int> sizes(1000);
  std::iota(sizes.begin(), sizes.end(), 1);
  Index start = 16;
  int total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(start);
    total = window(sizes.data(), start);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Unsigned(benchmark::State& state) { run(state, window_unsigned); }
BENCHMARK(Unsigned);

void Signed(benchmark::State& state) { run(state, window_signed); }
BENCHMARK(Signed);

BENCHMARK_MAIN();
