#include <benchmark/benchmark.h>

[[gnu::noinline]] unsigned long by_any(unsigned long x, unsigned long by) {
  return x / by;
}

[[gnu::noinline]] unsigned long by_seven(unsigned long x, unsigned long) {
  return x / 7;
}

// Each result goes into the next, so the next has to wait for it.
void run(benchmark::State& state,
         unsigned long (*divide)(unsigned long, unsigned long)) {
  unsigned long seven = 7;
  unsigned long x = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(seven);  // Hides its value.
    x = 0;
    for (int i = 0; i < 100; ++i) x = divide(~x, seven);
    benchmark::DoNotOptimize(x);
  }
  state.counters["checksum"] = x % 1'000'000;
}

void Shorter(benchmark::State& state) { run(state, by_any); }
BENCHMARK(Shorter);

void Longer(benchmark::State& state) { run(state, by_seven); }
BENCHMARK(Longer);

BENCHMARK_MAIN();
