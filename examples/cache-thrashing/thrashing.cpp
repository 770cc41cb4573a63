#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

struct alignas(64) Line {
  const Line* next;
  long number;
};

[[gnu::noinline]] long chase(const Line* line) {
  long total = 0;
  for (int hop = 0; hop < 1024; ++hop) {
    total += line->number;
    line = line->next;
  }
  return total;
}

// Links a few lines that are `bytes` apart, in a shuffled ring.
void run(benchmark::State& state, size_t bytes) {
  const size_t count = state.range(0);
  const size_t stride = bytes / sizeof(Line);
  std::vector<Line> memory(count * stride);
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(42));
  for (size_t i = 0; i < count; ++i) {
    const Line* next = &memory[order[(i + 1) % count] * stride];
    memory[order[i] * stride] = {next, long(i)};
  }
  long total = 0;
  for (auto _ : state) {
    total = chase(memory.data());
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Apart4096(benchmark::State& state) { run(state, 4096); }
BENCHMARK(Apart4096)->RangeMultiplier(2)->Range(2, 32);

void Apart4160(benchmark::State& state) { run(state, 4096 + 64); }
BENCHMARK(Apart4160)->RangeMultiplier(2)->Range(2, 32);

BENCHMARK_MAIN();
