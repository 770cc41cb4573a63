// Reads the real clocks, and gives the library's timer a clock that leaves out time that was not the benchmark's.
#pragma once

#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <ctime>

namespace hotpath {

constexpr int64_t kSecondNs = 1'000'000'000;

// The shared library's own version of a function that harness.cpp defines again.
template <typename Function>
Function* from_library(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

inline int real_clock_gettime(clockid_t clock, timespec* time) {
  static auto* const read = from_library<decltype(clock_gettime)>("clock_gettime");
  return read(clock, time);
}

inline int64_t clock_ns(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  real_clock_gettime(clock, &time);
  return time.tv_sec * kSecondNs + time.tv_nsec;
}

inline timespec as_timespec(int64_t ns) { return {.tv_sec = ns / kSecondNs, .tv_nsec = ns % kSecondNs}; }

// The wall clock, less the time for which the process was stopped or the machine had taken its core.
class BenchmarkClock {
 public:
  [[nodiscard]] int64_t now_ns() const {
    return clock_ns() - left_out_ns_.load(std::memory_order_relaxed) - left_out_of_thread_ns_;
  }

  static void leave_out_of_this_thread(int64_t ns) { left_out_of_thread_ns_ += ns; }

  // The library divides its rates by CPU time, which must not include this thread's work between two turns either.
  static void leave_out_cpu_time(int64_t ns) { left_out_cpu_ns_ += ns; }
  static int64_t cpu_ns(clockid_t clock) { return clock_ns(clock) - left_out_cpu_ns_; }

  // Runs a function of the library that starts or stops its timer. The clock is not adjusted meanwhile.
  //
  // This and `try_leaving_out` each announce themselves, and then look for the other. Those four operations must be
  // sequentially consistent: otherwise a load could overtake the store before it, and both would go ahead.
  template <typename Function>
  void with_timer_clock(Function function) {
    in_timer_ = true;
    threads_in_timer_.fetch_add(1, std::memory_order_seq_cst);
    while (adjusting_.load(std::memory_order_seq_cst)) __builtin_ia32_pause();
    function();
    threads_in_timer_.fetch_sub(1, std::memory_order_release);
    in_timer_ = false;
  }

  // Leaves out the nanoseconds that `function` returns. While a timer is being read it does nothing.
  template <typename Function>
  void try_leaving_out(Function function) {
    adjusting_.store(true, std::memory_order_seq_cst);
    const bool timers_are_idle = threads_in_timer_.load(std::memory_order_seq_cst) == 0;
    if (timers_are_idle) left_out_ns_.fetch_add(function(), std::memory_order_relaxed);
    adjusting_.store(false, std::memory_order_release);
  }

  // Every clock_gettime of the process comes here. The snippet's own calls get the real time.
  int read(clockid_t clock, timespec* time) {
    if (!in_timer_) {
      note_clock_read();
      return real_clock_gettime(clock, time);
    }
    const bool is_cpu_clock = clock == CLOCK_THREAD_CPUTIME_ID || clock == CLOCK_PROCESS_CPUTIME_ID;
    *time = as_timespec(is_cpu_clock ? cpu_ns(clock) : now_ns());
    return 0;
  }

  // It looks first, so that threads which read the clock do not fight over this cache line.
  void note_clock_read() {
    if (!snippet_read_clock()) snippet_read_clock_.store(true, std::memory_order_relaxed);
  }
  void forget_clock_reads() { snippet_read_clock_.store(false, std::memory_order_relaxed); }
  [[nodiscard]] bool snippet_read_clock() const { return snippet_read_clock_.load(std::memory_order_relaxed); }

 private:
  static inline constinit thread_local bool in_timer_ = false;
  static inline constinit thread_local int64_t left_out_of_thread_ns_ = 0;
  static inline constinit thread_local int64_t left_out_cpu_ns_ = 0;
  std::atomic<int64_t> left_out_ns_ = 0;
  std::atomic<int> threads_in_timer_ = 0;
  std::atomic<bool> adjusting_ = false;
  std::atomic<bool> snippet_read_clock_ = false;
};
inline constinit BenchmarkClock benchmark_clock;

}  // namespace hotpath
