#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>

// FNV-1a, a hash in which each byte waits for the one before.
[[gnu::noinline]] uint32_t hash_of(const std::string& message) {
  uint32_t hash = 2166136261;
  for (const unsigned char byte : message) hash = (hash ^ byte) * 16777619;
  return hash;
}

void Hash(benchmark::State& state) {
  std::string message;
  while (message.size() < 1000) message += "35=D|55=ACME|38=100|";
  uint32_t hash = 0;
  for (auto _ : state) {
    hash = hash_of(message);
    benchmark::DoNotOptimize(hash);
  }
  state.counters["checksum"] = hash;
}
BENCHMARK(Hash);

BENCHMARK_MAIN();
