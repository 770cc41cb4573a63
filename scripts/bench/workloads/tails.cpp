// An operation that is sometimes slow, three times over. The planted copy's slow operations take twice as long.
// With -DPROGRAM it times itself. With -DSTALL=N as well, it is one build of a program, and reports one latency.
#include <cstdint>

#ifdef PROGRAM
#include <hotpath.h>
#else
#include <benchmark/benchmark.h>
#endif

constexpr int kUsualSteps = 100;
constexpr int kStallSteps = 2000;

// One operation in 32 stalls, at random, and by a varying amount. So p99 lies among the stalls.
template <int Copy>
[[gnu::noinline]] uint64_t operate(uint64_t value, int stall) {
  const bool stalls = (value >> 40) % 32 == 0;
  const int extra = static_cast<int>((value >> 20) % kStallSteps);
  const int steps = stalls ? stall * (kStallSteps + extra) : kUsualSteps;
  for (int step = 0; step < steps; ++step) {
    value = value * 6364136223846793005U + 1442695040888963407U;
    asm volatile("" : "+r"(value));
  }
  return value;
}

#ifdef PROGRAM

constexpr int kTurns = 10;
constexpr int kOperationsPerTurn = 2000;

template <int Copy>
void take_turn(hotpath::Latency& latency, int stall) {
  auto value = static_cast<uint64_t>(hotpath::now());
  for (int operation = 0; operation < kOperationsPerTurn; ++operation) {
    const int64_t start = hotpath::now();
    value = operate<Copy>(value, stall);
    latency.record(hotpath::now() - start);
  }
}

int main() {
#ifdef STALL
  hotpath::Latency only("Operation");
  for (int turn = 0; turn < kTurns; ++turn) take_turn<0>(only, STALL);
  only.report();
#else
  hotpath::Latency original("Original");
  hotpath::Latency copy("Copy");
  hotpath::Latency planted("Planted");
  for (int turn = 0; turn < kTurns; ++turn) {
    take_turn<0>(original, 1);
    take_turn<1>(copy, 1);
    take_turn<2>(planted, 2);
  }
  original.report();
  copy.report();
  planted.report();
#endif
}

#else

template <int Copy>
void run(benchmark::State& state, int stall) {
  uint64_t value = Copy + 1;
  for (auto _ : state) value = operate<Copy>(value, stall);
  benchmark::DoNotOptimize(value);
}

void Original(benchmark::State& state) { run<0>(state, 1); }
BENCHMARK(Original);

void Copy(benchmark::State& state) { run<1>(state, 1); }
BENCHMARK(Copy);

void Planted(benchmark::State& state) { run<2>(state, 2); }
BENCHMARK(Planted);

#endif
