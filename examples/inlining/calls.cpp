#include <benchmark/benchmark.h>

#include <random>
#include <vector>

constexpr int kPrices = 1000;

// The same function twice. Only the first is kept from being inlined.
[[gnu::noinline]] unsigned marked_up_called(unsigned price) {
  return price + price / 8;
}
unsigned marked_up(unsigned price) { return price + price / 8; }

[[gnu::noinline]] unsigned sum_called(const unsigned* prices) {
  unsigned total = 0;
  for (int i = 0; i < kPrices; ++i) total += marked_up_called(prices[i]);
  return total;
}

[[gnu::noinline]] unsigned sum_inlined(const unsigned* prices) {
  unsigned total = 0;
  for (int i = 0; i < kPrices; ++i) total += marked_up(prices[i]);
  return total;
}

// Inlined, but held back to one price at a time.
[[gnu::noinline]] unsigned sum_one_by_one(const unsigned* prices) {
  unsigned total = 0;
  for (int i = 0; i < kPrices; ++i) {
    total += marked_up(prices[i]);
    asm("" : "+r"(total));  // No instruction, but it stops vectorising.
  }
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

void OneByOne(benchmark::State& state) { run(state, sum_one_by_one); }
BENCHMARK(OneByOne);

void Inlined(benchmark::State& state) { run(state, sum_inlined); }
BENCHMARK(Inlined);

BENCHMARK_MAIN();
