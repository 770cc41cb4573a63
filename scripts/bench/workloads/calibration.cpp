// Three separate copies of one workload, which WORKLOAD names. Original and Copy do the same work. Planted does 8%
// more of it in each operation. PADDING is the size of the unrelated code between them.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#define WORKLOAD Branchy
#define PADDING 0

struct Branchy {
  static constexpr int kBatch = 25;
  std::vector<uint8_t> coins = std::vector<uint8_t>(1 << 18);
  size_t at = 0;
  Branchy() { std::generate(coins.begin(), coins.end(), std::mt19937(1)); }
  void step() {
    int sum = 0;
    for (const size_t end = at + 256; at < end; ++at) {
      if (coins[at] >= 128) benchmark::DoNotOptimize(sum += coins[at]);
    }
    at %= coins.size();
  }
};

// One cycle through 4 MiB, in random order.
struct MemoryBound {
  static constexpr int kBatch = 100;
  static const std::vector<uint32_t>& cycle() {
    static const std::vector<uint32_t> next = [] {
      std::vector<uint32_t> made(1 << 20);
      std::iota(made.begin(), made.end(), 0);
      std::mt19937 random(1);
      for (size_t at = made.size() - 1; at > 0; --at) std::swap(made[at], made[random() % at]);
      return made;
    }();
    return next;
  }
  const uint32_t* next = cycle().data();
  uint32_t at = 0;
  void step() { benchmark::DoNotOptimize(at = next[at]); }
};

struct Allocating {
  static constexpr int kBatch = 25;
  static void step() {
    std::string text;
    for (int field = 0; field < 16; ++field) text += std::to_string(field * 1001) + "=value|";
    benchmark::DoNotOptimize(text);
  }
};

struct SubNanosecond {
  static constexpr int kBatch = 1000;
  uint64_t value = 1;
  void step() {
    value = (value + 1) ^ 5;
    asm volatile("" : "+r"(value));
  }
};

struct Multiplying {
  static constexpr int kBatch = 100;
  uint64_t value = 1;
  void step() {
    for (int link = 0; link < 16; ++link) value = (value ^ (value >> 29)) * 0x9E3779B97F4A7C15;
    benchmark::DoNotOptimize(value);
  }
};

// As with any set-up that is written in the benchmark's function, every call repeats it.
struct SlowSetUp : Multiplying {
  SlowSetUp() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
    while (std::chrono::steady_clock::now() < end) step();
  }
};

struct Threaded : Multiplying {
  static constexpr int kThreads = 2;
};

template <int Percent>
[[gnu::always_inline]] inline void run(benchmark::State& state) {
  WORKLOAD work;
  int steps = WORKLOAD::kBatch * Percent / 100;
  benchmark::DoNotOptimize(steps);  // So that all three compile to the same loop.
  while (state.KeepRunningBatch(WORKLOAD::kBatch)) {
    for (int left = steps; left > 0; --left) work.step();
  }
}

template <typename Work>
void configure(benchmark::Benchmark* family) {
  if constexpr (requires { Work::kThreads; }) family->Threads(Work::kThreads)->UseRealTime();
}

[[gnu::flatten]] void Original(benchmark::State& state) { run<100>(state); }
BENCHMARK(Original)->Apply(configure<WORKLOAD>);

void unrelated() { asm volatile(".skip %c0, 0x90" : : "i"(PADDING)); }

[[gnu::flatten]] void Copy(benchmark::State& state) { run<100>(state); }
BENCHMARK(Copy)->Apply(configure<WORKLOAD>);

[[gnu::flatten]] void Planted(benchmark::State& state) { run<108>(state); }
BENCHMARK(Planted)->Apply(configure<WORKLOAD>);

BENCHMARK_MAIN();
