#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

// Each returns 1 if it worked.
[[gnu::noinline]] int function_call() {
  asm volatile("");  // So that the call is really made.
  return 1;
}

[[gnu::noinline]] int clock_by_library() {
  timespec time;
  return clock_gettime(CLOCK_MONOTONIC, &time) == 0;
}

[[gnu::noinline]] int clock_by_kernel() {
  timespec time;
  return syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time) == 0;
}

// The kernel has only to look up one number. This is the bare instruction.
[[gnu::noinline]] int least_call() {
  long result = SYS_getppid;
  asm volatile("syscall" : "+a"(result) : : "rcx", "r11", "memory");
  return result >= 0;
}

[[gnu::noinline]] int write_a_byte() {
  static const int nowhere = open("/dev/null", O_WRONLY);
  return write(nowhere, "x", 1) == 1;
}

void run(benchmark::State& state, int (*call)()) {
  int worked = 0;
  for (auto _ : state) {
    worked = call();
    benchmark::DoNotOptimize(worked);
  }
  state.counters["checksum"] = worked;
}

void Function(benchmark::State& state) { run(state, function_call); }
BENCHMARK(Function);

void LibraryClock(benchmark::State& state) { run(state, clock_by_library); }
BENCHMARK(LibraryClock);

void KernelClock(benchmark::State& state) { run(state, clock_by_kernel); }
BENCHMARK(KernelClock);

void LeastCall(benchmark::State& state) { run(state, least_call); }
BENCHMARK(LeastCall);

void Write(benchmark::State& state) { run(state, write_a_byte); }
BENCHMARK(Write);

BENCHMARK_MAIN();
