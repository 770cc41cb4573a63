#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <vector>

[[gnu::noinline]] long with_library(const std::vector<long>& sizes) {
  long total = 0;
  std::ranges::for_each(sizes, [&](long size) { total += size; });
  return total;
}

[[gnu::noinline]] long with_pointers(const std::vector<long>& sizes) {
  const long* end = sizes.data() + sizes.size();
  long total = 0;
  for (const long* at = sizes.data(); at != end; ++at) total += *at;
  return total;
}

void run(benchmark::State& state, long (*sum)(const std::vector<long>&)) {
  std::vector<long> sizes(1000);
  std::iota(sizes.begin(), sizes.end(), 1);
  long total = 0;
  for (auto _ : state) {
    total = sum(sizes);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Library(benchmark::State& state) { run(state, with_library); }
BENCHMARK(Library);

void Pointers(benchmark::State& state) { run(state, with_pointers); }
BENCHMARK(Pointers);

BENCHMARK_MAIN();
