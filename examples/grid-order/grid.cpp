#include <benchmark/benchmark.h>

#include <vector>

constexpr int kSide = 1024;

// The same million numbers, added up in two orders.
[[gnu::noinline]] int by_column(const int* grid) {
  int total = 0;
  for (int column = 0; column < kSide; ++column)
    for (int row = 0; row < kSide; ++row)
      total += grid[row * kSide + column];
  return total;
}

[[gnu::noinline]] int by_row(const int* grid) {
  int total = 0;
  for (int row = 0; row < kSide; ++row)
    for (int column = 0; column < kSide; ++column)
      total += grid[row * kSide + column];
  return total;
}

std::vector<int> make_grid() {
  std::vector<int> grid(size_t{kSide} * kSide);
  for (int i = 0; i < kSide * kSide; ++i) grid[i] = i % 100;
  return grid;
}

void run(benchmark::State& state, int (*sum)(const int*)) {
  const std::vector<int> grid = make_grid();
  int total = 0;
  for (auto _ : state) {
    total = sum(grid.data());
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void ByColumn(benchmark::State& state) { run(state, by_column); }
BENCHMARK(ByColumn);

void ByRow(benchmark::State& state) { run(state, by_row); }
BENCHMARK(ByRow);

BENCHMARK_MAIN();
