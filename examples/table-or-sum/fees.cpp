#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>

constexpr uint32_t kSizes = 65'536;

constexpr uint32_t fee(uint32_t size) { return size * 5 + 1; }

consteval std::array<uint64_t, kSizes> make_table() {
  std::array<uint64_t, kSizes> table{};
  for (uint32_t size = 0; size < kSizes; ++size) table[size] = fee(size);
  return table;
}
constexpr auto kFees = make_table();  // 512 KiB.

// Each fee decides the next size, so the next has to wait for it.
[[gnu::noinline]] uint32_t fees_computed(uint32_t size) {
  for (int i = 0; i < 4096; ++i) size = (fee(size) ^ i) % kSizes;
  return size;
}

[[gnu::noinline]] uint32_t fees_from_table(uint32_t size) {
  for (int i = 0; i < 4096; ++i) size = (kFees[size] ^ i) % kSizes;
  return size;
}

void run(benchmark::State& state, uint32_t (*fees)(uint32_t)) {
  uint32_t first = 1;
  uint32_t last = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(first);
    last = fees(first);
    benchmark::DoNotOptimize(last);
  }
  state.counters["checksum"] = last;
}

void Computed(benchmark::State& state) { run(state, fees_computed); }
BENCHMARK(Computed);

void FromTable(benchmark::State& state) { run(state, fees_from_table); }
BENCHMARK(FromTable);

BENCHMARK_MAIN();
