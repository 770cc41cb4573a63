#include <benchmark/benchmark.h>
#include <immintrin.h>

#include <array>

constexpr int kCount = 2048;

[[gnu::noinline]] float plain(const float* price, const float* size) {
  float total = 0;
  for (int i = 0; i < kCount; ++i) total += price[i] * size[i];
  return total;
}

[[gnu::noinline]] float by_hand(const float* price, const float* size) {
  __m256 totals = _mm256_setzero_ps();  // Eight running totals.
  for (int i = 0; i < kCount; i += 8) {
    totals = _mm256_fmadd_ps(_mm256_loadu_ps(price + i),
                             _mm256_loadu_ps(size + i), totals);
  }
  std::array<float, 8> lanes{};
  _mm256_storeu_ps(lanes.data(), totals);
  float total = 0;
  for (const float lane : lanes) total += lane;
  return total;
}

void run(benchmark::State& state, auto sum) {
  alignas(64) std::array<float, kCount> price{};
  alignas(64) std::array<float, kCount> size{};
  for (int i = 0; i < kCount; ++i) {
    price[i] = i % 100;  // Whole numbers add up exactly, in any order.
    size[i] = i % 7;
  }
  benchmark::DoNotOptimize(price);
  float total = 0;
  for (auto _ : state) {
    total = sum(price.data(), size.data());
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Compiler(benchmark::State& state) { run(state, plain); }
BENCHMARK(Compiler);

void Intrinsics(benchmark::State& state) { run(state, by_hand); }
BENCHMARK(Intrinsics);

BENCHMARK_MAIN();
