// What a learner waits for after an edit: two ordinary benchmarks. -DSWEEP gives each eight sizes, and -DSET_UP_MS
// makes each spend that long before its loop.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#ifndef SET_UP_MS
#define SET_UP_MS 0
#endif

template <typename Book>
void Lookup(benchmark::State& state) {
  const auto ready = std::chrono::steady_clock::now() + std::chrono::milliseconds(SET_UP_MS);
  std::mt19937 random(1);
  std::vector<int> prices(state.range(0));
  std::generate(prices.begin(), prices.end(), random);
  Book book;
  for (const int price : prices) book[price] = price % 100;
  while (std::chrono::steady_clock::now() < ready) {
  }
  int total = 0;
  for (auto _ : state) {
    total = 0;
    for (const int price : prices) total += book.find(price)->second;
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void sizes(benchmark::Benchmark* family) {
#ifdef SWEEP
  family->RangeMultiplier(2)->Range(32, 4096);
#else
  family->Arg(1024);
#endif
}

BENCHMARK(Lookup<std::map<int, int>>)->Apply(sizes);
BENCHMARK(Lookup<std::unordered_map<int, int>>)->Apply(sizes);
BENCHMARK_MAIN();
