#include <benchmark/benchmark.h>

#include <cstdint>

// It stands in for a hot path: each step needs the result of the last.
[[gnu::noinline]] uint64_t steps(uint64_t value, int count) {
  for (int i = 0; i < count; ++i) value = (value ^ i) * 0x9E3779B97F4A7C15;
  return value;
}

// Each commit has added one small check, of 20 steps to the path's 1,000.
[[gnu::noinline]] uint64_t handle(uint64_t order, int commits) {
  const uint64_t answer = steps(order, 1000);
  const uint64_t checked = steps(answer, 20 * commits);
  return answer + (checked == 0);  // No order fails them.
}

void run(benchmark::State& state, int commits) {
  uint64_t order = 1;
  for (auto _ : state) {
    order = handle(order, commits) | 1;
    benchmark::ClobberMemory();
  }
  benchmark::DoNotOptimize(order);
  state.counters["checksum"] = handle(1, commits) % 1'000'000;
}

void Release(benchmark::State& state) { run(state, 0); }
BENCHMARK(Release);

void Commit1(benchmark::State& state) { run(state, 1); }
BENCHMARK(Commit1);

void Commit14(benchmark::State& state) { run(state, 14); }
BENCHMARK(Commit14);

void Commit15(benchmark::State& state) { run(state, 15); }
BENCHMARK(Commit15);

BENCHMARK_MAIN();
