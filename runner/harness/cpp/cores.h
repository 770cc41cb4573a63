// Where a benchmark's threads run, how many there are, and whether they had to wait for a core.
#pragma once

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>

namespace hotpath {

// How many times this thread has given up its core of its own accord: to sleep, or to wait for something.
inline long times_blocked() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

// How long this thread has been ready to run without a core, or 0 where the kernel keeps no count.
inline double waited_ns() {
  std::array<char, 100> text{};
  const int file = open("/proc/thread-self/schedstat", O_RDONLY);
  if (file < 0) return 0;
  const bool known = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  char* second = nullptr;
  (void)std::strtoull(text.data(), &second, 10);
  return known ? static_cast<double>(std::strtoull(second, nullptr, 10)) : 0;
}

// Moves this thread to the core that is `steps` after `from` among those it may use, and leaves it free to move on
// unless it is to stay.
inline void move_to_core(int from, int steps, bool stay = false) {
  cpu_set_t allowed;
  if (from < 0 || from >= CPU_SETSIZE || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  int core = from;
  for (int left = steps; left > 0 || !CPU_ISSET(core, &allowed);) {
    core = (core + 1) % CPU_SETSIZE;
    if (left > 0 && CPU_ISSET(core, &allowed)) --left;
  }
  if (core == sched_getcpu() && !stay) return;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
  if (!stay) sched_setaffinity(0, sizeof allowed, &allowed);
}

// Lets this thread use any of the cores that the process's first thread may.
inline void stop_staying() {
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) sched_setaffinity(0, sizeof allowed, &allowed);
}

// Keeps the calling thread on one core for as long as this lives, and then lets it use the cores that it could before.
class Pinned {
 public:
  Pinned(int from, int steps) {
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    move_to_core(from, steps, true);
  }
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

  [[nodiscard]] int cores() const { return CPU_COUNT(&allowed_); }

 private:
  cpu_set_t allowed_{};
};

// The threads besides the first that have been started and have not ended.
struct Census {
  std::atomic<int> alive = 0;
  std::atomic<int> most = 0;

  void add() {
    const int now = ++alive;
    for (int seen = most; seen < now && !most.compare_exchange_weak(seen, now);) {
    }
  }
};
inline Census census;

}  // namespace hotpath
