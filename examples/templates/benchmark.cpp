#include <benchmark/benchmark.h>

#include <numeric>
#include <vector>

const std::vector<int> quantities(1000, 3);

void Loop(benchmark::State& state) {
  int total = 0;
  for (auto _ : state) {  // The library times this loop.
    total = 0;
    for (int quantity : quantities) total += quantity;
    benchmark::DoNotOptimize(total);  // Counts as a use.
  }
  state.counters["checksum"] = total;  // Both must agree on this.
}
BENCHMARK(Loop);

void Reduce(benchmark::State& state) {
  int total = 0;
  for (auto _ : state) {
    total = std::reduce(quantities.begin(), quantities.end());
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}
BENCHMARK(Reduce);
