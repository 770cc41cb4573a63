// Places a benchmark's threads on cores, counts those threads, and tells whether they had to wait for a core.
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
  const bool was_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  // The first field is how long it has run, and the second how long it has waited.
  char* second_field = nullptr;
  (void)std::strtoull(text.data(), &second_field, 10);
  return was_read ? static_cast<double>(std::strtoull(second_field, nullptr, 10)) : 0;
}

// Moves this thread to the core that is `steps` after `from` among those it may use, and leaves it free to move on
// unless `pin` is set.
inline void move_to_core(int from, int steps, bool pin = false) {
  cpu_set_t allowed;
  if (from < 0 || from >= CPU_SETSIZE || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  int core = from;
  int steps_left = steps;
  while (steps_left > 0 || !CPU_ISSET(core, &allowed)) {
    core = (core + 1) % CPU_SETSIZE;
    if (steps_left > 0 && CPU_ISSET(core, &allowed)) --steps_left;
  }
  if (core == sched_getcpu() && !pin) return;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
  if (!pin) sched_setaffinity(0, sizeof allowed, &allowed);
}

// Lets this thread use any of the cores that the process's first thread may.
inline void unpin() {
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

// Counts the threads besides the first that have been started and have not ended.
class ThreadCount {
 public:
  [[nodiscard]] int alive() const { return alive_.load(std::memory_order_seq_cst); }
  // The most that have been alive at once, since `reset_peak`.
  [[nodiscard]] int peak() const { return peak_.load(std::memory_order_seq_cst); }

  void add() {
    const int now_alive = alive_.fetch_add(1, std::memory_order_seq_cst) + 1;
    int known_peak = peak();
    while (known_peak < now_alive) {
      // If another thread has changed the peak, this fails and loads the new one into `known_peak`.
      if (peak_.compare_exchange_weak(known_peak, now_alive, std::memory_order_seq_cst)) break;
    }
  }

  void remove() { alive_.fetch_sub(1, std::memory_order_seq_cst); }
  void reset_peak() { peak_.store(alive(), std::memory_order_seq_cst); }

 private:
  std::atomic<int> alive_ = 0;
  std::atomic<int> peak_ = 0;
};
inline ThreadCount other_threads;

}  // namespace hotpath
