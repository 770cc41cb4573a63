#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

// out = a + b, with kFactor elements in each turn of the loop.
template <int kFactor>
[[gnu::noinline]] void add(const int* a, const int* b, int* out, long count) {
  long i = 0;
  for (; i + kFactor <= count; i += kFactor) {
#pragma GCC unroll 8  // Writes this inner loop out as kFactor lines.
    for (long k = 0; k < kFactor; ++k) out[i + k] = a[i + k] + b[i + k];
  }
  for (; i < count; ++i) out[i] = a[i] + b[i];  // The remainder.
}

using Add = void (*)(const int*, const int*, int*, long);

void run(benchmark::State& state, Add add) {
  const long count = 1003;  // No multiple of any factor, on purpose.
  std::vector<int> a(count), b(count), out(count);
  for (int i = 0; i < count; ++i) a[i] = b[i] = i + 1;
  for (auto _ : state) {
    add(a.data(), b.data(), out.data(), count);
    benchmark::ClobberMemory();  // Makes the stores really happen.
  }
  uint32_t hash = 0;
  for (const int sum : out) hash = hash * 31 + sum;
  state.counters["checksum"] = hash;
}

void By1(benchmark::State& state) { run(state, add<1>); }
BENCHMARK(By1);

void By2(benchmark::State& state) { run(state, add<2>); }
BENCHMARK(By2);

void By4(benchmark::State& state) { run(state, add<4>); }
BENCHMARK(By4);

void By8(benchmark::State& state) { run(state, add<8>); }
BENCHMARK(By8);

BENCHMARK_MAIN();
