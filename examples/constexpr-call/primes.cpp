#include <benchmark/benchmark.h>

// `constexpr` says that it may be run while compiling.
constexpr int primes_below(int limit) {
  int count = 0;
  for (int n = 2; n < limit; ++n) {
    int factor = 2;
    while (factor * factor <= n && n % factor != 0) ++factor;
    count += factor * factor > n;
  }
  return count;
}

[[gnu::noinline]] int from_variable(int limit) {
  return primes_below(limit);  // It cannot be run while compiling.
}

[[gnu::noinline]] int permitted(int) {
  return primes_below(500);  // It may be.
}

[[gnu::noinline]] int required(int) {
  constexpr int count = primes_below(500);  // It must be.
  return count;
}

void run(benchmark::State& state, int (*count)(int)) {
  int limit = 500;
  int primes = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(limit);  // Hides its value.
    primes = count(limit);
    benchmark::DoNotOptimize(primes);
  }
  state.counters["checksum"] = primes;
}

void FromVariable(benchmark::State& state) { run(state, from_variable); }
BENCHMARK(FromVariable);

void Permitted(benchmark::State& state) { run(state, permitted); }
BENCHMARK(Permitted);

void Required(benchmark::State& state) { run(state, required); }
BENCHMARK(Required);

BENCHMARK_MAIN();
