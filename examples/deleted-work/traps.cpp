#include <benchmark/benchmark.h>

#include <cstdint>

// Stands for an id that is not known while compiling.
uint64_t some_id();

// Scrambles an order's id, as a hash table would.
uint64_t scramble(uint64_t id) {
#pragma GCC unroll 16
  for (int step = 0; step < 16; ++step) {
    id = (id ^ id >> 29) * 1'000'003;
  }
  return id;
}

void Deleted(benchmark::State& state) {
  const uint64_t id = some_id();
  for (auto _ : state) {
    scramble(id);  // Nobody uses the result.
  }
}

void Hoisted(benchmark::State& state) {
  const uint64_t id = some_id();
  uint64_t hash = 0;
  for (auto _ : state) {
    hash = scramble(id);
    benchmark::DoNotOptimize(hash);  // Used, but always the same.
  }
  state.counters["checksum"] = hash % 1'000'000;
}

void Honest(benchmark::State& state) {
  uint64_t id = some_id();
  uint64_t hash = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(id);  // "It may have changed."
    hash = scramble(id);
    benchmark::DoNotOptimize(hash);  // "It is needed."
  }
  state.counters["checksum"] = hash % 1'000'000;
}

[[gnu::noinline]] uint64_t some_id() {
  const volatile uint64_t id = 42;
  return id;
}

BENCHMARK(Honest);
BENCHMARK(Hoisted);
BENCHMARK(Deleted);

BENCHMARK_MAIN();
