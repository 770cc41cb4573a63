#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

constexpr int kCount = 1024;

// A slow chain: each step needs the hash so far.
inline uint64_t step(uint64_t hash, uint64_t x) { return hash * hash + x; }

[[gnu::noinline]] uint64_t hash_only(const uint64_t* xs, uint64_t* out) {
  uint64_t hash = 1;
  for (int i = 0; i < kCount; ++i) {
    hash = step(hash, xs[i]);
    out[i] = xs[i];
  }
  return hash;
}

[[gnu::noinline]] uint64_t with_extra(const uint64_t* xs, uint64_t* out) {
  uint64_t hash = 1;
  for (int i = 0; i < kCount; ++i) {
    const uint64_t x = xs[i];
    hash = step(hash, x);
    out[i] = (x ^ x >> 7) + 12;  // More work, but nothing waits for it.
  }
  return hash;
}

void run(benchmark::State& state,
         uint64_t (*hash_of)(const uint64_t*, uint64_t*)) {
  std::vector<uint64_t> xs(kCount), out(kCount);
  for (int i = 0; i < kCount; ++i) xs[i] = i;
  uint64_t hash = 0;
  for (auto _ : state) {
    hash = hash_of(xs.data(), out.data());
    benchmark::DoNotOptimize(hash);
  }
  state.counters["checksum"] = hash % 1'000'000;
}

void HashOnly(benchmark::State& state) { run(state, hash_only); }
BENCHMARK(HashOnly);

void WithExtra(benchmark::State& state) { run(state, with_extra); }
BENCHMARK(WithExtra);

BENCHMARK_MAIN();
