#include <benchmark/benchmark.h>
#include <immintrin.h>

#include <map>
#include <vector>

// Each does value += price * size, for a multiple of eight positions.
using In = const float* __restrict;  // A promise that they do not overlap.
using Out = float* __restrict;

[[gnu::noinline]] void scalar(Out value, In price, In size, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    value[i] += price[i] * size[i];
    asm volatile("");  // This holds the vectoriser back, for comparison.
  }
}

[[gnu::noinline]] void plain(Out value, In price, In size, size_t count) {
  for (size_t i = 0; i < count; ++i) value[i] += price[i] * size[i];
}

[[gnu::noinline]] void by_hand(Out value, In price, In size, size_t count) {
  for (size_t i = 0; i < count; i += 8) {
    const __m256 prices = _mm256_loadu_ps(price + i);
    const __m256 sizes = _mm256_loadu_ps(size + i);
    const __m256 values = _mm256_loadu_ps(value + i);
    _mm256_storeu_ps(value + i, _mm256_fmadd_ps(prices, sizes, values));
  }
}

using Kernel = void (*)(Out, In, In, size_t);

// Three arrays in one block, each at the start of a cache line.
// Kept, as it is slow to make and the library calls a benchmark repeatedly.
float* arrays_of(size_t count) {
  static std::map<size_t, std::vector<float>> made;
  std::vector<float>& block = made[count];
  if (block.empty()) block.resize(3 * count + 16, 1);
  float* start = block.data();
  while (uintptr_t(start) % 64 != 0) ++start;
  return start;
}

// Small whole numbers, so that rounding cannot differ.
double checksum_of(Kernel kernel) {
  std::vector<float> value(64, 1), price(64), size(64);
  for (int i = 0; i < 64; ++i) price[i] = i, size[i] = i % 7;
  kernel(value.data(), price.data(), size.data(), 64);
  double sum = 0;
  for (int i = 0; i < 64; ++i) sum += (i + 1.0) * value[i];
  return sum;
}

void run(benchmark::State& state, Kernel kernel) {
  const size_t count = state.range(0) * 80;  // Three of these fill a KiB.
  float* value = arrays_of(count);
  for (auto _ : state) {
    kernel(value, value + count, value + 2 * count, count);
    benchmark::ClobberMemory();
  }
  state.counters["checksum"] = checksum_of(kernel);
}

void Scalar(benchmark::State& state) { run(state, scalar); }
BENCHMARK(Scalar)->RangeMultiplier(16)->Range(16, 65'536);

void Compiler(benchmark::State& state) { run(state, plain); }
BENCHMARK(Compiler)->RangeMultiplier(16)->Range(16, 65'536);

void Intrinsics(benchmark::State& state) { run(state, by_hand); }
BENCHMARK(Intrinsics)->RangeMultiplier(16)->Range(16, 65'536);

BENCHMARK_MAIN();
