#include <benchmark/benchmark.h>

#include <vector>

[[gnu::noinline]] int grown() {
  std::vector<int> prices;
  for (int i = 1; i <= 100; ++i) prices.push_back(i * i);
  benchmark::DoNotOptimize(prices.data());  // Counts as a use.
  return prices.back();
}

[[gnu::noinline]] int reserved() {
  std::vector<int> prices;
  prices.reserve(100);  // Mark the line that matters.
  for (int i = 1; i <= 100; ++i) prices.push_back(i * i);
  benchmark::DoNotOptimize(prices.data());  // Counts as a use.
  return prices.back();
}

void run(benchmark::State& state, int (*fill)()) {
  int last = 0;
  for (auto _ : state) {
    last = fill();
    benchmark::DoNotOptimize(last);
  }
  state.counters["checksum"] = last;
}

void Grown(benchmark::State& state) { run(state, grown); }
BENCHMARK(Grown);

void Reserved(benchmark::State& state) { run(state, reserved); }
BENCHMARK(Reserved);

BENCHMARK_MAIN();
