#include <benchmark/benchmark.h>

#include <array>
#include <numeric>
#include <random>

constexpr int kOrders = 1024;

// Only the orders that are above their limit get anything written.
[[gnu::noinline]] void cap(const int* __restrict size,
                           const int* __restrict limit,
                           int* __restrict excess) {
  for (int i = 0; i < kOrders; ++i) {
    if (size[i] > limit[i]) excess[i] = size[i] - limit[i];
  }
}

void Cap(benchmark::State& state) {
  alignas(64) std::array<int, kOrders> size, limit, excess{};
  std::mt19937 random(42);
  for (int& each : size) each = random() % 1000;
  for (int& each : limit) each = random() % 1000;
  for (auto _ : state) {
    cap(size.data(), limit.data(), excess.data());
    benchmark::ClobberMemory();
  }
  state.counters["checksum"] = std::reduce(excess.begin(), excess.end());
}
BENCHMARK(Cap);

BENCHMARK_MAIN();
