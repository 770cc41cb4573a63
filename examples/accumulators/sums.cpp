#include <benchmark/benchmark.h>

#include <vector>

constexpr int kCount = 1024;

[[gnu::noinline]] double sum_unrolled(const double* prices) {
  double total = 0;
  for (int i = 0; i < kCount; i += 4) {
    total += prices[i];  // Still one chain.
    total += prices[i + 1];
    total += prices[i + 2];
    total += prices[i + 3];
  }
  return total;
}

[[gnu::noinline]] double sum_four_totals(const double* prices) {
  double a = 0, b = 0, c = 0, d = 0;
  for (int i = 0; i < kCount; i += 4) {
    a += prices[i];  // Four chains.
    b += prices[i + 1];
    c += prices[i + 2];
    d += prices[i + 3];
  }
  return (a + b) + (c + d);
}

[[gnu::noinline]] double sum_plain(const double* prices) {
  double total = 0;
  for (int i = 0; i < kCount; ++i) total += prices[i];
  return total;
}

void run(benchmark::State& state, double (*sum)(const double*)) {
  // Quarters add up exactly, so that the order cannot change the total.
  std::vector<double> prices(kCount);
  for (int i = 0; i < kCount; ++i) prices[i] = 100 + i * 0.25;
  double total = 0;
  for (auto _ : state) {
    total = sum(prices.data());
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Plain(benchmark::State& state) { run(state, sum_plain); }
BENCHMARK(Plain);

void Unrolled(benchmark::State& state) { run(state, sum_unrolled); }
BENCHMARK(Unrolled);

void FourTotals(benchmark::State& state) { run(state, sum_four_totals); }
BENCHMARK(FourTotals);

BENCHMARK_MAIN();
