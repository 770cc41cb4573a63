#include <benchmark/benchmark.h>
#include <absl/container/flat_hash_map.h>

#include <map>
#include <unordered_map>

using Chained = std::unordered_map<uint64_t, uint64_t>;
using Swiss = absl::flat_hash_map<uint64_t, uint64_t>;

[[gnu::noinline]] uint64_t in_chained(const Chained& table, uint64_t key) {
  const auto found = table.find(key);
  return found == table.end() ? 0 : found->second;
}

[[gnu::noinline]] uint64_t in_swiss(const Swiss& table, uint64_t key) {
  const auto found = table.find(key);
  return found == table.end() ? 0 : found->second;
}

// Spreads 0, 1, 2 ... over all 64 bits, as the keys of network flows are.
uint64_t key_of(uint64_t flow) {
  flow = (flow + 1) * 0x9E3779B97F4A7C15;
  return flow ^ (flow >> 29);
}

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
template <typename Table>
const Table& table_of(uint64_t flows) {
  static std::map<uint64_t, Table> made;
  Table& table = made[flows];
  if (!table.empty()) return table;
  table.reserve(flows);
  for (uint64_t flow = 0; flow < flows; ++flow) table[key_of(flow)] = flow;
  return table;
}

// 1,000 keys at random, all of which are in the table.
uint64_t lookups(const auto& table, auto find, uint64_t& seed) {
  const uint64_t flows = table.size();
  uint64_t total = 0;
  for (int i = 0; i < 1000; ++i) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    total += find(table, key_of(((seed >> 32) * flows) >> 32));
  }
  return total;
}

template <typename Table>
void run(benchmark::State& state, uint64_t (*find)(const Table&, uint64_t)) {
  const Table& table = table_of<Table>(state.range(0));
  static uint64_t seed = 1;  // It carries on, so that the keys do not repeat.
  for (auto _ : state) benchmark::DoNotOptimize(lookups(table, find, seed));
  uint64_t fixed_seed = 1;
  state.counters["checksum"] = lookups(table, find, fixed_seed);
}

void UnorderedMap(benchmark::State& state) { run(state, in_chained); }
BENCHMARK(UnorderedMap)->RangeMultiplier(10)->Range(100, 1'000'000);

void FlatHashMap(benchmark::State& state) { run(state, in_swiss); }
BENCHMARK(FlatHashMap)->RangeMultiplier(10)->Range(100, 1'000'000);

BENCHMARK_MAIN();
