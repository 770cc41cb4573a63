#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstring>

// A 20-byte identifier is stamped on each outgoing order.
[[gnu::noinline]] void stamp(char* field) {
  static const char kAccount[20] = "HOTPATH-ACCOUNT-042";
  std::memcpy(field, kAccount, sizeof kAccount);
}

void Stamp(benchmark::State& state) {
  alignas(64) char order[64] = {};
  for (auto _ : state) {
    stamp(order);
    benchmark::DoNotOptimize(order);
  }
  uint32_t hash = 0;
  for (const char byte : order) hash = hash * 31 + byte;
  state.counters["checksum"] = hash;
}
BENCHMARK(Stamp);

BENCHMARK_MAIN();
