#include <benchmark/benchmark.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <x86intrin.h>

#include <cstdint>
#include <ctime>

[[gnu::noinline]] uint64_t bare() { return __rdtsc(); }

[[gnu::noinline]] uint64_t fenced() {
  unsigned core = 0;
  const uint64_t ticks = __rdtscp(&core);  // Waits for earlier work.
  _mm_lfence();                            // Holds back later work.
  return ticks;
}

[[gnu::noinline]] uint64_t library() {  // What steady_clock does.
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

[[gnu::noinline]] uint64_t kernel() {  // The same, asked of the kernel.
  timespec time{};
  syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

void run(benchmark::State& state, uint64_t (*read)()) {
  const uint64_t first = read();
  uint64_t last = first;
  for (auto _ : state) last = read();
  state.counters["checksum"] = last >= first;  // It went forwards.
}

void Library(benchmark::State& state) { run(state, library); }
BENCHMARK(Library);

void Bare(benchmark::State& state) { run(state, bare); }
BENCHMARK(Bare);

void Fenced(benchmark::State& state) { run(state, fenced); }
BENCHMARK(Fenced);

void Kernel(benchmark::State& state) { run(state, kernel); }
BENCHMARK(Kernel);

BENCHMARK_MAIN();
