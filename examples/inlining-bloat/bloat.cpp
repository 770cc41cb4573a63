#include <benchmark/benchmark.h>

#include <cstdint>

// Sixteen quick steps of three instructions each.
[[gnu::always_inline]] inline uint64_t score_inlined(uint64_t id) {
  uint64_t score = 0;
#pragma GCC unroll 16
  for (uint64_t rule = 1; rule <= 16; ++rule) {
    score += id ^ (0x9e3779b97f4a7c15 * rule);
    asm volatile("" : "+r"(score));  // Keeps the steps apart and in order.
  }
  return score;
}
[[gnu::noinline]] uint64_t score_called(uint64_t id) {
  return score_inlined(id);
}

// Unrolling writes the loop's body out `Sites` times, so this stands
// for a program that uses `score` in that many places.
template <int Sites, bool Inline>
[[gnu::noinline]] uint64_t visit_sites(uint64_t id) {
  static_assert(Sites <= 256, "Raise the number in the pragma too.");
  uint64_t total = 0;
#pragma GCC unroll 256
  for (int site = 0; site < Sites; ++site) {
    total += Inline ? score_inlined(id + site) : score_called(id + site);
    asm volatile("" : "+r"(total), "+r"(id));  // One site at a time.
  }
  return total;
}

// Always 1,024 scores, however many sites they are spread over.
template <int Sites, bool Inline>
void Run(benchmark::State& state) {
  uint64_t total = 0;
  for (auto _ : state) {
    total = 0;
    for (int id = 0; id < 1024; id += Sites) {
      total += visit_sites<Sites, Inline>(id);
    }
    benchmark::DoNotOptimize(total);  // Makes the result count as used.
  }
  state.counters["checksum"] = static_cast<uint32_t>(total);
}

#define AT_SITES(n)                                 \
  BENCHMARK(Run<n, false>)->Name("Called")->Arg(n); \
  BENCHMARK(Run<n, true>)->Name("Inlined")->Arg(n)

AT_SITES(4);
AT_SITES(16);
AT_SITES(64);
AT_SITES(256);

BENCHMARK_MAIN();
