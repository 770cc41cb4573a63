#include <benchmark/benchmark.h>

// The next slot in a ring of 1,024.
[[gnu::noinline]] int walk_signed(int slot, int step) {
  for (int i = 0; i < 1000; ++i) {
    slot = (slot + step) % 1024;
    asm("" : "+r"(slot));  // Stops the steps being added up in advance.
  }
  return slot;
}

[[gnu::noinline]] unsigned walk_unsigned(unsigned slot, unsigned step) {
  for (int i = 0; i < 1000; ++i) {
    slot = (slot + step) % 1024;
    asm("" : "+r"(slot));
  }
  return slot;
}

template <class Slot>
void run(benchmark::State& state, Slot (*walk)(Slot, Slot)) {
  Slot step = 7;
  Slot slot = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(step);
    slot = walk(0, step);
    benchmark::DoNotOptimize(slot);
  }
  state.counters["checksum"] = slot;
}

void Signed(benchmark::State& state) { run(state, walk_signed); }
BENCHMARK(Signed);

void Unsigned(benchmark::State& state) { run(state, walk_unsigned); }
BENCHMARK(Unsigned);

BENCHMARK_MAIN();
