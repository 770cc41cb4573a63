// Runs a loop that only reads the clock, to find the pauses that the machine puts into any code. See docs/tails.md.
#pragma once

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace idle_loop {

constexpr size_t kMaxPauses = 20'000;
// An iteration of the loop counts as a pause when it takes this many times as long as usual.
constexpr long kPauseFactor = 8;

struct Pause {
  // How long the loop had run before it, with the earlier pauses left out.
  long after_ns = 0;
  long length_ns = 0;
};

inline long now_ns() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

// The quickest of several batches, as a pause may fall in any one of them.
inline long usual_iteration_ns() {
  constexpr long kBatches = 10;
  constexpr long kIterations = 200;
  long quickest = 0;
  for (long batch = 0; batch < kBatches; ++batch) {
    const long start = now_ns();
    long end = start;
    for (long iteration = 0; iteration < kIterations; ++iteration) end = now_ns();
    quickest = batch == 0 ? end - start : std::min(quickest, end - start);
  }
  return std::max(1L, quickest / kIterations);
}

class PauseLog {
 public:
  void spin(long duration_ns) {
    const long shortest_pause_ns = kPauseFactor * usual_iteration_ns();
    long before = now_ns();
    const long end = before + duration_ns;
    while (before < end && count_ < pauses_.size()) {
      const long now = now_ns();
      const long iteration_ns = now - before;
      before = now;
      if (iteration_ns < shortest_pause_ns) {
        running_ns_ += iteration_ns;
      } else {
        pauses_[count_++] = {.after_ns = running_ns_, .length_ns = iteration_ns};
      }
    }
  }

  [[nodiscard]] bool save(const char* path) const {
    std::FILE* file = std::fopen(path, "w");
    if (file == nullptr) return false;
    std::fprintf(file, R"({"runningNs":%ld,"pauses":[)", running_ns_);
    for (size_t index = 0; index < count_; ++index) {
      const Pause& pause = pauses_[index];
      const char* separator = index == 0 ? "" : ",";
      std::fprintf(file, R"(%s{"afterNs":%ld,"ns":%ld})", separator, pause.after_ns, pause.length_ns);
    }
    std::fprintf(file, "]}\n");
    return std::fclose(file) == 0;
  }

 private:
  // Filled now, so that the loop meets no page fault of its own.
  std::vector<Pause> pauses_ = std::vector<Pause>(kMaxPauses, Pause{.after_ns = -1});
  size_t count_ = 0;
  long running_ns_ = 0;
};

// Spends an equal part of the time on each core that this process may use, and saves the pauses as JSON.
inline bool run(long milliseconds, const char* path) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return false;
  const long ns_per_core = milliseconds * 1'000'000 / CPU_COUNT(&allowed);
  PauseLog log;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &allowed)) continue;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    if (sched_setaffinity(0, sizeof only, &only) != 0) return false;
    log.spin(ns_per_core);
  }
  return log.save(path);
}

}  // namespace idle_loop
