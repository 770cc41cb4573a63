#include <benchmark/benchmark.h>

#include <vector>

struct Packed {
  long position;
};

struct alignas(64) Padded {
  long position;
};

// One thread, which reads the position in every stock.
template <typename Entry>
[[gnu::noinline]] long exposure(const std::vector<Entry>& entries) {
  long total = 0;
  for (const Entry& entry : entries) total += entry.position;
  return total;
}

template <typename Entry>
std::vector<Entry> make_entries() {
  std::vector<Entry> entries(50'000);
  for (size_t i = 0; i < entries.size(); ++i) entries[i].position = i % 100;
  return entries;
}

const auto packed = make_entries<Packed>();
const auto padded = make_entries<Padded>();

void run(benchmark::State& state, const auto& entries) {
  long total = 0;
  for (auto _ : state) {
    total = exposure(entries);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Unpadded(benchmark::State& state) { run(state, packed); }
BENCHMARK(Unpadded);

void AllPadded(benchmark::State& state) { run(state, padded); }
BENCHMARK(AllPadded);

BENCHMARK_MAIN();
