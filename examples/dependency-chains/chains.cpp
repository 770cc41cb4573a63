#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

constexpr int kCount = 1024;

// Multiplies all the numbers together, as kChains separate products.
template <int kChains>
[[gnu::noinline]] uint64_t product(const uint64_t* numbers) {
  uint64_t partial[] = {1, 1, 1, 1, 1, 1, 1, 1};
  for (int i = 0; i < kCount; i += 8) {
#pragma GCC unroll 8  // Writes this inner loop out as eight lines.
    for (int k = 0; k < 8; ++k) {
      uint64_t product = partial[k % kChains] * numbers[i + k];
      asm("" : "+r"(product));  // Stops the compiler regrouping them.
      partial[k % kChains] = product;
    }
  }
  uint64_t all = 1;
#pragma GCC unroll 8
  for (int k = 0; k < kChains; ++k) all *= partial[k];
  return all;
}

void run(benchmark::State& state, uint64_t (*multiply)(const uint64_t*)) {
  std::vector<uint64_t> numbers(kCount);
  for (int i = 0; i < kCount; ++i) numbers[i] = 2 * i + 1;
  uint64_t all = 0;
  for (auto _ : state) {
    all = multiply(numbers.data());
    benchmark::DoNotOptimize(all);
  }
  state.counters["checksum"] = all % 1'000'000;
}

void One(benchmark::State& state) { run(state, product<1>); }
BENCHMARK(One);

void Two(benchmark::State& state) { run(state, product<2>); }
BENCHMARK(Two);

void Four(benchmark::State& state) { run(state, product<4>); }
BENCHMARK(Four);

void Eight(benchmark::State& state) { run(state, product<8>); }
BENCHMARK(Eight);

BENCHMARK_MAIN();
