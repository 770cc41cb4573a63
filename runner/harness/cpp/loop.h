// Watches a benchmark's timed loop from its edges. harness.cpp calls these from the library's own entry points.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "clocks.h"
#include "cores.h"
#include "meters.h"
#include "tail.h"
#include "turns.h"

namespace hotpath {

enum class Meter : uint8_t { kNone, kHardware, kSimulated };

class Loop {
 public:
  Meter meter = Meter::kNone;
  bool simulates_set_up = false;  // Stopping the simulation empties its caches.
  HardwareCounters hardware;

  // What the last loop did.
  int64_t wall_ns = 0;
  int threads = 1;
  std::atomic<int64_t> pauses = 0;
  std::atomic<bool> disturbed = false;

  void reset(TurnSettings turn_settings, bool manual_time) {
    turn_settings_ = turn_settings;
    manual_time_ = manual_time;
    first_core_ = sched_getcpu();
    wall_ns = 0;
    threads = 1;
    pauses = 0;
    disturbed = false;
    if (wants_tail()) tail().clear();
  }

  void before(const benchmark::State& state) {
    ThisThread& own = this_thread();
    // Left to the scheduler, threads that wake together often start on one core, and so do not compete.
    if (state.threads() > 1) own.pinned.emplace(first_core_, state.thread_index());
    if (wants_tail()) operation_timer = new OperationTimer(manual_time_);
    own.timing = false;
    own.pauses = 0;
    if (state.thread_index() == 0) {
      turns.begin(turn_settings_);
      benchmark_clock.forget_readings();
      // A loop for the tail ends its turns itself, between two operations.
      if (!wants_tail()) turns.start_timer();
      census.most = census.alive.load();
      if (meter == Meter::kSimulated) tell(Callgrind::kStart);
    }
    own.start = read_clocks();
  }

  // The loop is over, and the library is about to stop its timer.
  void finishing(const benchmark::State& state) const {
    if (state.thread_index() == 0) turns.end();
    if (state.threads() > 1 && turn_settings_.length_ns > 0) leave_out_what_the_machine_took(state);
  }

  // The threads have met, and the library has started this one's timer.
  void started(const benchmark::State& state) const {
    if (state.threads() > 1 && turn_settings_.length_ns > 0) this_thread().effort_at_start = read_effort(state);
  }

  void after(const benchmark::State& state) {
    ThisThread& own = this_thread();
    const bool first = state.thread_index() == 0;
    const Clocks end = read_clocks();
    const auto length_ns = static_cast<double>(end.wall - own.start.wall);
    const double waited_ns = end.waited - own.start.waited - (first ? turns.waited_between_ns : 0);
    if (waited_ns > kNoticeable * length_ns) disturbed = true;
    // The library's own call, at the end of the loop, is not the snippet's.
    pauses += own.pauses - 1;
    own.pinned.reset();
    if (operation_timer != nullptr) tail().collect();
    if (!first) return;
    if (meter == Meter::kSimulated && !simulates_set_up) tell(Callgrind::kStop);
    wall_ns = end.wall - own.start.wall;
    // Threads that only sleep meanwhile, such as one that waits for the others, need no core.
    const auto own_ns = static_cast<double>(end.thread_cpu - own.start.thread_cpu);
    const auto others_ns = static_cast<double>(end.process_cpu - own.start.process_cpu) - own_ns;
    if (others_ns > kNoticeable * length_ns) threads = census.most + (own_ns > kWorking * length_ns ? 1 : 0);
  }

  // A snippet may leave its loop by `break`, or by an error, so that the library never calls the edge at its end.
  static void after_call() {
    turns.end();
    this_thread().pinned.reset();
    this_thread().timing = false;
    if (operation_timer != nullptr) tail().collect();
  }

  static bool is_timing() { return this_thread().timing; }

  void timing_started() {
    this_thread().timing = true;
    if (meter == Meter::kHardware) add_timing_threads(1);
    if (meter == Meter::kSimulated) tell(Callgrind::kToggleCollecting);
    if (operation_timer != nullptr) operation_timer->resume();
  }

  void timing_stopping(const benchmark::State& state) {
    if (operation_timer != nullptr) operation_timer->pause();
    if (meter == Meter::kSimulated) tell(Callgrind::kToggleCollecting);
    if (meter == Meter::kHardware) add_timing_threads(-1);
    if (state.thread_index() == 0) turns.note_pause();
    ThisThread& own = this_thread();
    own.timing = false;
    ++own.pauses;
  }

 private:
  static constexpr double kNoticeable = 0.1;
  static constexpr double kWorking = 0.25;

  // The counters follow all of the threads together, so they run from the first thread's start to the last one's stop.
  void add_timing_threads(int change) {
    const std::lock_guard lock(counting_);
    threads_timing_ += change;
    hardware.enable(threads_timing_ > 0);
  }

  struct Clocks {
    double waited;
    int64_t process_cpu, thread_cpu, wall;
  };
  static Clocks read_clocks() {
    return {waited_ns(), BenchmarkClock::cpu_ns(CLOCK_PROCESS_CPUTIME_ID),
            BenchmarkClock::cpu_ns(CLOCK_THREAD_CPUTIME_ID), benchmark_clock.now_ns()};
  }

  // A thread's running totals, less what stopping the process has added to them.
  struct Effort {
    int64_t wall_ns, cpu_ns;
    long blocked;
  };
  static Effort read_effort(const benchmark::State& state) {
    const bool first = state.thread_index() == 0;
    Effort effort{};
    benchmark_clock.for_timer([&] {
      effort.blocked = times_blocked() - (first ? turns.blocked_between : turns.stops.load());
      effort.cpu_ns = BenchmarkClock::cpu_ns(CLOCK_THREAD_CPUTIME_ID);
      effort.wall_ns = benchmark_clock.now_ns();
    });
    return effort;
  }

  // One of the library's several threads, with a core of its own, that never blocked, wanted that core throughout.
  static void leave_out_what_the_machine_took(const benchmark::State& state) {
    const ThisThread& own = this_thread();
    const bool has_own_core = own.pinned && state.threads() <= own.pinned->cores() && census.most < state.threads();
    if (!has_own_core || own.pauses > 0 || benchmark_clock.snippet_has_read()) return;
    const Effort& start = own.effort_at_start;
    const Effort end = read_effort(state);
    if (end.blocked != start.blocked) return;
    const int64_t taken_ns = (end.wall_ns - start.wall_ns) - (end.cpu_ns - start.cpu_ns);
    BenchmarkClock::leave_out_of_this_thread(std::max<int64_t>(0, taken_ns));
  }

  struct ThisThread {
    Effort effort_at_start{};
    Clocks start{};
    std::optional<Pinned> pinned;
    bool timing = false;
    int64_t pauses = 0;
  };
  static ThisThread& this_thread() {
    thread_local ThisThread own;
    return own;
  }

  TurnSettings turn_settings_;
  bool manual_time_ = false;
  int first_core_ = -1;
  std::mutex counting_;
  int threads_timing_ = 0;
};
inline constinit Loop loop;

}  // namespace hotpath
