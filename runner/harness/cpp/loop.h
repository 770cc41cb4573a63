// Watches a benchmark's timed loop from its edges. harness.cpp calls these from the library's own entry points.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "cores.h"
#include "meters.h"

namespace hotpath {

enum class Meter : uint8_t { kNone, kHardware, kSimulated };

class Loop {
 public:
  Meter meter = Meter::kNone;
  bool simulates_set_up = false;  // Stopping the simulation empties its caches.
  HardwareCounters hardware;
  int core = -1;  // The first thread's.
  double wall_ns = 0;
  int threads = 1;
  std::atomic<bool> disturbed = false;

  void reset() {
    wall_ns = 0;
    threads = 1;
    disturbed = false;
    core = sched_getcpu();
  }

  void before(int thread, int of) {
    // A new thread starts on its parent's core, and a sample is over before the scheduler would spread them.
    if (of > 1) move_to_core(core, thread);
    if (thread == 0) {
      census.most = census.alive.load();
      if (meter == Meter::kSimulated) tell(Callgrind::kStart);
    }
    start() = read_clocks();
  }

  void after(int thread) {
    const Clocks end = read_clocks();
    const double length_ns = end.wall - start().wall;
    if (end.waited - start().waited > kNoticeable * length_ns) disturbed = true;
    if (thread != 0) return;
    if (meter == Meter::kSimulated && !simulates_set_up) tell(Callgrind::kStop);
    wall_ns = length_ns;
    // Threads that only sleep meanwhile, such as one that waits for the others, need no core.
    const double own_ns = end.own - start().own;
    const double others_ns = end.process - start().process - own_ns;
    if (others_ns > kNoticeable * length_ns) threads = census.most + (own_ns > kWorking * length_ns ? 1 : 0);
  }

  void set_timing(int thread, bool on) const {
    if (meter == Meter::kHardware && thread == 0) hardware.enable(on);
    if (meter == Meter::kSimulated) tell(Callgrind::kToggleCollecting);
  }

 private:
  static constexpr double kNoticeable = 0.1;
  static constexpr double kWorking = 0.25;

  struct Clocks {
    double waited, process, own, wall;
  };
  static Clocks read_clocks() {
    return {waited_ns(), clock_ns(CLOCK_PROCESS_CPUTIME_ID), clock_ns(CLOCK_THREAD_CPUTIME_ID),
            clock_ns(CLOCK_MONOTONIC)};
  }
  static Clocks& start() {
    thread_local Clocks clocks{};
    return clocks;
  }
};
inline constinit Loop loop;

}  // namespace hotpath
