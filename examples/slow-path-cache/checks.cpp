#include <benchmark/benchmark.h>

#include <cstdio>
#include <utility>

[[gnu::always_inline]] inline void complain(int rule, long size) {
  std::fprintf(stderr, "Rule %d refuses a size of %ld\n", rule, size);
  std::fprintf(stderr, "It allows %d to %d\n", rule, rule * 100);
}

[[gnu::cold, gnu::noinline]] void complain_apart(int rule, long size) {
  complain(rule, size);
}

// One of many rules. No size ever breaks one.
template <bool kApart>
[[gnu::always_inline]] inline void check(int rule, const volatile long& size) {
  if constexpr (kApart) {
    if (size < 0) complain_apart(rule, size);
  } else {
    // We force the complaint to stay where it is written.
    if (__builtin_expect(size < 0, true)) complain(rule, size);
  }
}

// The checks of all the rules, one after another.
template <bool kApart, int... kRule>
[[gnu::noinline]] long check_all(const volatile long& size,
                                 std::integer_sequence<int, kRule...>) {
  const bool done[] = {(check<kApart>(kRule, size), true)...};
  return size * long(sizeof done);
}

// Always 1,024 checks, in code that has kRules of them.
template <int kRules, bool kApart>
void Run(benchmark::State& state) {
  const auto rules = std::make_integer_sequence<int, kRules>();
  const long size = 5;
  long total = 0;
  for (auto _ : state) {
    total = 0;
    for (int lap = 0; lap < 1024 / kRules; ++lap) {
      total += check_all<kApart>(size, rules);
    }
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}
BENCHMARK(Run<4, false>)->Name("InLine")->Arg(4);
BENCHMARK(Run<64, false>)->Name("InLine")->Arg(64);
BENCHMARK(Run<1024, false>)->Name("InLine")->Arg(1024);
BENCHMARK(Run<4, true>)->Name("Apart")->Arg(4);
BENCHMARK(Run<64, true>)->Name("Apart")->Arg(64);
BENCHMARK(Run<1024, true>)->Name("Apart")->Arg(1024);

BENCHMARK_MAIN();
