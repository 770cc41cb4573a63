#include <benchmark/benchmark.h>

#include <string>

// The string is short enough to live inside its own object.
[[gnu::noinline]] int symbol_code(char venue) {
  std::string symbol = "ACME";
  symbol += '.';
  symbol += venue;
  symbol.replace(0, 2, "ZE");
  return symbol[0] + symbol[5] + int(symbol.size());
}

void Symbol(benchmark::State& state) {
  char venue = 'L';
  int code = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(venue);
    code = symbol_code(venue);
    benchmark::DoNotOptimize(code);
  }
  state.counters["checksum"] = code;
}
BENCHMARK(Symbol);

BENCHMARK_MAIN();
