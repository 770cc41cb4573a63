#include <benchmark/benchmark.h>
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <span>
#include <vector>

#include "flows.h"

using Keys = std::span<const uint64_t>;
constexpr size_t kPackets = 4096;

[[gnu::noinline]] uint64_t in_stages(const Flows& flows, Keys keys) {
  for (const uint64_t key : keys) flows.table.prefetch(key);

  static std::vector<const Flow*> found(kPackets);
  for (size_t i = 0; i < keys.size(); ++i) {
    found[i] = flows.table.find(keys[i])->second;
    __builtin_prefetch(found[i]);
  }

  uint64_t sum = 0;
  for (size_t i = 0; i < keys.size(); ++i) sum += rewrite(keys[i], *found[i]);
  return sum;
}

// The packets, cut into bursts of that size.
uint64_t in_bursts(const Flows& flows, Keys keys, size_t burst) {
  uint64_t sum = 0;
  for (size_t at = 0; at < keys.size(); at += burst) {
    const size_t size = std::min(burst, keys.size() - at);
    sum += in_stages(flows, keys.subspan(at, size));
  }
  return sum;
}

void run(benchmark::State& state, size_t burst) {
  const Flows& flows = flows_of(1'000'000);
  std::vector<uint64_t> keys(kPackets);
  const auto handle = [&](uint64_t& seed) {
    receive(keys, flows.records.size(), seed);
    return in_bursts(flows, keys, burst);
  };
  static uint64_t seed = 1;  // It carries on, so that the keys do not repeat.
  for (auto _ : state) benchmark::DoNotOptimize(handle(seed));
  uint64_t fixed_seed = 1;
  state.counters["checksum"] = handle(fixed_seed);
}

void BurstOf1(benchmark::State& state) { run(state, 1); }
BENCHMARK(BurstOf1);

void BurstOf4(benchmark::State& state) { run(state, 4); }
BENCHMARK(BurstOf4);

void BurstOf32(benchmark::State& state) { run(state, 32); }
BENCHMARK(BurstOf32);

void BurstOf256(benchmark::State& state) { run(state, 256); }
BENCHMARK(BurstOf256);

void BurstOf4096(benchmark::State& state) { run(state, 4096); }
BENCHMARK(BurstOf4096);

BENCHMARK_MAIN();
