#include <benchmark/benchmark.h>

#include <cstdint>
#include <map>
#include <vector>

// A flow is one connection. Each has a rule for its packets.
struct Rules {
  std::map<uint32_t, uint32_t> tree;
  std::vector<uint32_t> array;
};

[[gnu::noinline]] uint32_t in_tree(const Rules& rules, uint32_t flow) {
  return rules.tree.find(flow)->second;  // One step for each level.
}

[[gnu::noinline]] uint32_t in_array(const Rules& rules, uint32_t flow) {
  return rules.array[flow];  // One step.
}

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
const Rules& rules_for(uint32_t flows) {
  static std::map<uint32_t, Rules> made;
  Rules& rules = made[flows];
  for (uint32_t flow = rules.array.size(); flow < flows; ++flow) {
    rules.tree.emplace_hint(rules.tree.end(), flow, flow * 7 % 100);
    rules.array.push_back(flow * 7 % 100);
  }
  return rules;
}

void run(benchmark::State& state,
         uint32_t (*look_up)(const Rules&, uint32_t)) {
  const uint32_t flows = state.range(0);  // A power of two.
  const Rules& rules = rules_for(flows);
  static uint32_t random = 1;
  for (auto _ : state) {
    random = random * 1664525 + 1013904223;  // The next packet's flow.
    benchmark::DoNotOptimize(look_up(rules, (random >> 8) & (flows - 1)));
  }
  uint32_t hash = 0;
  for (uint32_t flow = 0; flow < 64; ++flow) {
    hash = hash * 31 + look_up(rules, flow);
  }
  state.counters["checksum"] = hash;
}

void Tree(benchmark::State& state) { run(state, in_tree); }
BENCHMARK(Tree)->RangeMultiplier(8)->Range(64, 262'144);

void Array(benchmark::State& state) { run(state, in_array); }
BENCHMARK(Array)->RangeMultiplier(8)->Range(64, 262'144);

BENCHMARK_MAIN();
