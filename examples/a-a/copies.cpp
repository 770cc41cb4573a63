#include <benchmark/benchmark.h>

#include <cstdint>

// A chain of steps, each of which waits for the last.
[[gnu::noinline]] uint64_t work(int steps) {
  uint64_t x = 42;
  for (int i = 0; i < steps; ++i) x = x * x + 1;
  return x;
}

// Does 1,000 steps, and wastes `extra` more.
void run(benchmark::State& state, int extra) {
  int steps = 1000 + extra;
  for (auto _ : state) {
    benchmark::DoNotOptimize(steps);
    benchmark::DoNotOptimize(work(steps));
  }
  state.counters["checksum"] = work(steps - extra) % 1'000'000;
}

void Original(benchmark::State& state) { run(state, 0); }
BENCHMARK(Original);

void Copy(benchmark::State& state) { run(state, 0); }
BENCHMARK(Copy);

void Plus1Percent(benchmark::State& state) { run(state, 10); }
BENCHMARK(Plus1Percent);

void Plus10Percent(benchmark::State& state) { run(state, 100); }
BENCHMARK(Plus10Percent);

BENCHMARK_MAIN();
