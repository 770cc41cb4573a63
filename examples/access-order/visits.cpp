#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

constexpr int kCount = 1 << 22;  // 32 MiB of prices.
constexpr int kVisits = 4096;

// One function for both benchmarks. Only the indices differ.
[[gnu::noinline]] long sum_at(const long* prices, const int* indices) {
  long total = 0;
  for (int i = 0; i < kVisits; ++i) total += prices[indices[i]];
  return total;
}

struct Walk {
  std::vector<long> prices = std::vector<long>(kCount);
  std::vector<int> indices = std::vector<int>(kCount);
  int next = 0;
  long whole_total = 0;

  explicit Walk(bool shuffled) {
    for (int i = 0; i < kCount; ++i) prices[i] = i % 1000;
    std::iota(indices.begin(), indices.end(), 0);
    if (shuffled) {
      std::shuffle(indices.begin(), indices.end(), std::mt19937(42));
    }
    for (int i = 0; i < kCount / kVisits; ++i) whole_total += step();
  }

  // It goes on from where it was, so as not to revisit a few lines.
  long step() {
    next = (next + kVisits) % kCount;
    return sum_at(prices.data(), &indices[next]);
  }
};

template <bool kShuffled>
void run(benchmark::State& state) {
  static Walk walk(kShuffled);
  for (auto _ : state) benchmark::DoNotOptimize(walk.step());
  state.counters["checksum"] = walk.whole_total;
}

void Shuffled(benchmark::State& state) { run<true>(state); }
BENCHMARK(Shuffled);

void InOrder(benchmark::State& state) { run<false>(state); }
BENCHMARK(InOrder);

BENCHMARK_MAIN();
