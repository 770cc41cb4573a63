#include <benchmark/benchmark.h>

[[gnu::noinline]] long fee(long price) { return price / 100 + 1; }

// The target never changes, so the CPU would predict it perfectly.
[[gnu::noinline]] long total_of(long (*charge)(long)) {
  long total = 0;
  for (long price = 0; price < 1000; ++price) total += charge(price);
  return total;
}

void Calls(benchmark::State& state) {
  long (*volatile charge)(long) = fee;  // The compiler cannot see which.
  long total = 0;
  for (auto _ : state) {
    total = total_of(charge);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}
BENCHMARK(Calls);

BENCHMARK_MAIN();
