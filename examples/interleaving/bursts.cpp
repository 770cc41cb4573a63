#include <benchmark/benchmark.h>
#include <absl/container/flat_hash_map.h>

#include <array>
#include <span>
#include <vector>

#include "flows.h"

using Keys = std::span<const uint64_t>;
constexpr size_t kBurst = 32;

[[gnu::noinline]] uint64_t one_by_one(const Flows& flows, Keys keys) {
  uint64_t sum = 0;
  for (const uint64_t key : keys) {
    sum += rewrite(key, *flows.table.find(key)->second);
  }
  return sum;
}

[[gnu::noinline]] uint64_t in_stages(const Flows& flows, Keys keys) {
  for (const uint64_t key : keys) flows.table.prefetch(key);

  std::array<const Flow*, kBurst> found;
  for (size_t i = 0; i < keys.size(); ++i) {
    found[i] = flows.table.find(keys[i])->second;
    __builtin_prefetch(found[i]);
  }

  uint64_t sum = 0;
  for (size_t i = 0; i < keys.size(); ++i) sum += rewrite(keys[i], *found[i]);
  return sum;
}

void run(benchmark::State& state, auto handle) {
  const Flows& flows = flows_of(state.range(0));
  std::vector<uint64_t> keys(kBurst);
  const auto burst = [&](uint64_t& seed) {
    receive(keys, flows.records.size(), seed);
    return handle(flows, keys);
  };
  static uint64_t seed = 1;  // It carries on, so that the keys do not repeat.
  for (auto _ : state) benchmark::DoNotOptimize(burst(seed));
  uint64_t fixed_seed = 1;
  state.counters["checksum"] = burst(fixed_seed);
}

void OneByOne(benchmark::State& state) { run(state, one_by_one); }
BENCHMARK(OneByOne)->RangeMultiplier(10)->Range(100, 1'000'000);

void InStages(benchmark::State& state) { run(state, in_stages); }
BENCHMARK(InStages)->RangeMultiplier(10)->Range(100, 1'000'000);

BENCHMARK_MAIN();
