#include <benchmark/benchmark.h>

#include <cmath>
#include <vector>

// A moving average. Each step waits for the last.
template <class Real>
[[gnu::noinline]] Real smooth(const std::vector<Real>& prices) {
  Real average = prices[0];
  for (const Real price : prices) {
    average = average * Real(0.9) + price * Real(0.1);
  }
  return average;
}

template <class Real>
void run(benchmark::State& state,
         Real (*average_of)(const std::vector<Real>&)) {
  std::vector<Real> prices(1000);
  for (int i = 0; i < 1000; ++i) prices[i] = Real(100 + i % 7);
  Real average = 0;
  for (auto _ : state) {
    average = average_of(prices);
    benchmark::DoNotOptimize(average);
  }
  state.counters["checksum"] = std::round(average * 100);  // In cents.
}

void Double(benchmark::State& state) { run(state, smooth<double>); }
BENCHMARK(Double);

void Float(benchmark::State& state) { run(state, smooth<float>); }
BENCHMARK(Float);

BENCHMARK_MAIN();
