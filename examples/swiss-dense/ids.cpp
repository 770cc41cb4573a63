#include <benchmark/benchmark.h>
#include <absl/container/flat_hash_map.h>

#include <unordered_map>
#include <vector>

constexpr uint64_t kOrders = 1'000'000;

using Chained = std::unordered_map<uint64_t, uint64_t>;
using Swiss = absl::flat_hash_map<uint64_t, uint64_t>;
using Array = std::vector<uint64_t>;

// The keys are our own order numbers: 0, 1, 2 and so on. The exchange
// answers them in about the order in which they were sent.
template <typename Table>
[[gnu::noinline]] uint64_t answers(const Table& sizes, uint64_t first) {
  uint64_t total = 0;
  for (uint64_t id = first; id < first + 1000; ++id) total += sizes.at(id);
  return total;
}

template <typename Table>
Table make(Table sizes) {
  sizes.reserve(kOrders);
  for (uint64_t id = 0; id < kOrders; ++id) sizes[id] = id % 97;
  return sizes;
}

void run(benchmark::State& state, const auto& sizes) {
  static uint64_t first = 0;
  for (auto _ : state) {
    first = (first + 1000) % kOrders;
    benchmark::DoNotOptimize(answers(sizes, first));
  }
  state.counters["checksum"] = answers(sizes, 5000);
}

// The tables are static, as they are slow to make and the library calls a
// benchmark repeatedly.
void UnorderedMap(benchmark::State& state) {
  static const Chained chained = make(Chained());
  run(state, chained);
}
BENCHMARK(UnorderedMap);

void FlatHashMap(benchmark::State& state) {
  static const Swiss swiss = make(Swiss());
  run(state, swiss);
}
BENCHMARK(FlatHashMap);

void Vector(benchmark::State& state) {
  static const Array array = make(Array(kOrders));
  run(state, array);
}
BENCHMARK(Vector);

BENCHMARK_MAIN();
