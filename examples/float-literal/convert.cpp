#include <benchmark/benchmark.h>

#include <cmath>
#include <vector>

constexpr int kPrices = 1024;

[[gnu::noinline]] void convert_mixed(const float* __restrict from,
                                     float* __restrict to) {
  for (int i = 0; i < kPrices; ++i) to[i] = from[i] * 1.17;  // A double.
}

[[gnu::noinline]] void convert_float(const float* __restrict from,
                                     float* __restrict to) {
  for (int i = 0; i < kPrices; ++i) to[i] = from[i] * 1.17f;  // A float.
}

// `__restrict` above promises that the two arrays do not overlap.
void run(benchmark::State& state, void (*convert)(const float*, float*)) {
  std::vector<float> euros(kPrices), dollars(kPrices);
  for (int i = 0; i < kPrices; ++i) euros[i] = float(100 + i);
  for (auto _ : state) {
    convert(euros.data(), dollars.data());
    benchmark::ClobberMemory();
  }
  // The two can differ in the last bit, so compare them in whole cents.
  double cents = 0;
  for (const double price : dollars) cents += std::round(price * 100);
  state.counters["checksum"] = cents;
}

void Mixed(benchmark::State& state) { run(state, convert_mixed); }
BENCHMARK(Mixed);

void AllFloat(benchmark::State& state) { run(state, convert_float); }
BENCHMARK(AllFloat);

BENCHMARK_MAIN();
