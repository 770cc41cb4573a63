#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>

inline void copy_word(char* to, const char* from) { std::memcpy(to, from, 8); }

// One copy of 8 bytes for each number in the pack: 0, 1, 2 ...
template <size_t... kWord>
inline void copy_words(char* to, const char* from,
                       std::index_sequence<kWord...>) {
  (copy_word(to + 8 * kWord, from + 8 * kWord), ...);
}

template <size_t kBytes>
[[gnu::noinline]] void by_pack(char* to, const char* from, size_t) {
  copy_words(to, from, std::make_index_sequence<kBytes / 8>());
}

template <size_t kBytes>
[[gnu::noinline]] void by_known(char* to, const char* from, size_t) {
  std::memcpy(to, from, kBytes);  // The compiler sees the size.
}

[[gnu::noinline]] void by_unknown(char* to, const char* from, size_t bytes) {
  std::memcpy(to, from, bytes);
}

template <void (*kCopy)(char*, const char*, size_t)>
void Run(benchmark::State& state) {
  alignas(64) char from[1024], to[1024] = {};
  std::iota(from, from + sizeof from, 1);
  const size_t bytes = state.range(0);
  for (auto _ : state) {
    kCopy(to, from, bytes);
    benchmark::DoNotOptimize(to);
  }
  uint32_t hash = 0;
  for (const char byte : to) hash = hash * 31 + byte;
  state.counters["checksum"] = hash;
}
BENCHMARK(Run<by_unknown>)->Name("UnknownSize")->Arg(32)->Arg(128)->Arg(1024);
BENCHMARK(Run<by_known<32>>)->Name("KnownSize")->Arg(32);
BENCHMARK(Run<by_known<128>>)->Name("KnownSize")->Arg(128);
BENCHMARK(Run<by_known<1024>>)->Name("KnownSize")->Arg(1024);
BENCHMARK(Run<by_pack<32>>)->Name("Pack")->Arg(32);
BENCHMARK(Run<by_pack<128>>)->Name("Pack")->Arg(128);
BENCHMARK(Run<by_pack<1024>>)->Name("Pack")->Arg(1024);

BENCHMARK_MAIN();
