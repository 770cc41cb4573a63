#include <benchmark/benchmark.h>

#include <random>
#include <vector>

constexpr int kPrices = 1000;

// Rounds a price down to a whole number of ticks.
[[gnu::noinline]] unsigned to_tick_called(unsigned price, unsigned tick) {
  return price / tick * tick;  // Has to work for any tick.
}
unsigned to_tick(unsigned price, unsigned tick) {
  return price / tick * tick;
}

[[gnu::noinline]] unsigned sum_called(const unsigned* prices) {
  unsigned total = 0;
  for (int i = 0; i < kPrices; ++i) total += to_tick_called(prices[i], 25);
  return total;
}

[[gnu::noinline]] unsigned sum_inlined(const unsigned* prices) {
  unsigned total = 0;
  for (int i = 0; i < kPrices; ++i) total += to_tick(prices[i], 25);
  return total;
}

// Inlined too, but the compiler is made to forget what the tick is.
[[gnu::noinline]] unsigned sum_unknown(const unsigned* prices) {
  unsigned tick = 25;
  benchmark::DoNotOptimize(tick);
  unsigned total = 0;
  for (int i = 0; i < kPrices; ++i) total += to_tick(prices[i], tick);
  return total;
}

void run(benchmark::State& state, unsigned (*sum)(const unsigned*)) {
  std::mt19937 random(42);
  std::vector<unsigned> prices(kPrices);
  for (unsigned& price : prices) price = random() % 10'000;
  unsigned total = 0;
  for (auto _ : state) {
    total = sum(prices.data());
    benchmark::DoNotOptimize(total);  // Makes the result count as used.
  }
  state.counters["checksum"] = total;
}

void Called(benchmark::State& state) { run(state, sum_called); }
BENCHMARK(Called);

void UnknownTick(benchmark::State& state) { run(state, sum_unknown); }
BENCHMARK(UnknownTick);

void Inlined(benchmark::State& state) { run(state, sum_inlined); }
BENCHMARK(Inlined);

BENCHMARK_MAIN();
