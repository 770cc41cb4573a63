// Pairs of benchmarks that a careless method of measuring gets wrong. -DKIND chooses a pair.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

#ifndef KIND
#define KIND RareFlush
#endif

using benchmark::State;

constexpr size_t kMiB = size_t{1} << 20;

// Each step waits for the one before.
inline void work(uint64_t& value, int64_t steps) {
  for (int64_t step = 0; step < steps; ++step) {
    value = (value ^ (value >> 29)) * 0x9E3779B97F4A7C15;
    asm volatile("" : "+r"(value));
  }
}

struct Pair {
  static constexpr int64_t kBaselineIterations = 0;
  static constexpr int64_t kVariantIterations = 0;
};

// The variant does a quarter of the baseline's work in most operations, and pays for that once in every Period.
template <int64_t Period, void (*Pay)(uint64_t&)>
struct Rare : Pair {
  static void baseline(State& state) {
    uint64_t value = 1;
    for (auto _ : state) work(value, 32);
  }
  static void variant(State& state) {
    uint64_t value = 1;
    int64_t pending = 0;
    for (auto _ : state) {
      work(value, 8);
      if (++pending < Period) continue;
      Pay(value);
      pending = 0;
    }
  }
};

template <int64_t Operations>
void catch_up(uint64_t& value) {
  work(value, 56 * Operations);
}
inline void sleep_a_millisecond(uint64_t& /*value*/) { usleep(1000); }
inline void spin_on_the_clock(uint64_t& /*value*/) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
  while (std::chrono::steady_clock::now() < end) {
  }
}

using RareFlush = Rare<10'000, catch_up<10'000>>;
using VeryRareFlush = Rare<700'000, catch_up<700'000>>;
using RareSleep = Rare<10'000, sleep_a_millisecond>;
using RareBusyWait = Rare<100'000, spin_on_the_clock>;

// The mask decides how many different keys there can be.
inline void insert_keys(State& state, uint32_t mask) {
  std::map<uint32_t, int> counts;
  std::mt19937 random(1);
  for (auto _ : state) ++counts[random() & mask];
}

struct GrowingMap : Pair {
  static void baseline(State& state) { insert_keys(state, 0xFF); }
  static void variant(State& state) { insert_keys(state, 0xFFFFFFFF); }
};

struct FixedIterations : Pair {
  static constexpr int64_t kBaselineIterations = 2000;
  static constexpr int64_t kVariantIterations = 500'000;
  static void baseline(State& state) { insert_keys(state, 0xFFFFFFFF); }
  static void variant(State& state) { insert_keys(state, 0xFFFFFFFF); }
};

// Both fill the same amount of memory. The variant's pages are faulted in by its first iteration.
struct FirstTouch : Pair {
  static constexpr size_t kBytes = 48 * kMiB;
  static void fill(State& state, bool touched) {
    const auto buffer = std::make_unique_for_overwrite<char[]>(kBytes);
    if (touched) std::memset(buffer.get(), 1, kBytes);
    benchmark::DoNotOptimize(buffer.get());
    for (auto _ : state) {
      std::memset(buffer.get(), 2, kBytes);
      benchmark::ClobberMemory();
    }
  }
  static void baseline(State& state) { fill(state, true); }
  static void variant(State& state) { fill(state, false); }
};

// The variant's set-up empties a table that the baseline searches.
struct SharedGlobal : Pair {
  static std::vector<int>& table() {
    static std::vector<int> values(4096, 1);
    return values;
  }
  static void baseline(State& state) {
    for (auto _ : state) benchmark::DoNotOptimize(std::ranges::find(table(), 2));
  }
  static void variant(State& state) {
    table().resize(512);
    baseline(state);
  }
};

// Freeing one large block teaches the C library to keep freed memory, so that later blocks need no page faults.
struct TrainedAllocator : Pair {
  static void baseline(State& state) {
    for (auto _ : state) {
      std::vector<std::vector<char>> blocks(8, std::vector<char>(kMiB / 16));
      benchmark::DoNotOptimize(blocks.data());
    }
  }
  static void variant(State& state) {
    benchmark::DoNotOptimize(std::vector<char>(16 * kMiB).data());
    baseline(state);
  }
};

// The baseline's data fits in the caches, and the variant empties them.
struct EvictingNeighbour : Pair {
  static void baseline(State& state) {
    std::vector<uint32_t> next(kMiB / 4);
    std::iota(next.begin(), next.end(), 0);
    std::mt19937 random(1);
    for (size_t at = next.size() - 1; at > 0; --at) std::swap(next[at], next[random() % at]);
    uint32_t at = 0;
    for (auto _ : state) at = next[at];
    benchmark::DoNotOptimize(at);
  }
  static void variant(State& state) {
    std::vector<char> bytes(64 * kMiB, 1);
    size_t at = 0;
    for (auto _ : state) {
      benchmark::DoNotOptimize(++bytes[at]);
      at = (at + 64) % (64 * kMiB);
    }
  }
};

template <int64_t Iterations>
void fix(benchmark::Benchmark* family) {
  if (Iterations > 0) family->Iterations(Iterations);
}

BENCHMARK(KIND::baseline)->Name("Baseline")->Apply(fix<KIND::kBaselineIterations>);
BENCHMARK(KIND::variant)->Name("Variant")->Apply(fix<KIND::kVariantIterations>);
BENCHMARK_MAIN();
