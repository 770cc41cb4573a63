// What a thread does until there is something to do. `until(ready)` returns
// once `ready()` is true, and `notify()` follows whatever may have made it so.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "disruptor_sequence.h"

namespace disruptor {

inline void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

// Looks that many times, or until it is ready.
inline bool spin(int looks, const auto& ready) {
  for (int look = 0; look < looks; ++look) {
    if (ready()) return true;
    relax();
  }
  return false;
}

inline constexpr int kBriefly = 100;

// The quickest. Every thread needs a core of its own, and uses all of it.
struct BusySpin {
  void until(const auto& ready) {
    while (!ready()) relax();
  }
  void notify() {}
};

// Nearly as quick, and it lets other threads run. It still uses a whole core.
struct Yielding {
  void until(const auto& ready) {
    if (spin(kBriefly, ready)) return;
    while (!ready()) std::this_thread::yield();
  }
  void notify() {}
};

// Little CPU, and it costs the producer nothing. An event may wait a whole nap.
struct Sleeping {
  static constexpr std::chrono::microseconds kNap{50};

  void until(const auto& ready) {
    if (spin(kBriefly, ready)) return;
    while (!ready()) std::this_thread::sleep_for(kNap);
  }
  void notify() {}
};

// No CPU while idle. Each publish costs a locked instruction, and a system
// call if somebody is asleep.
class alignas(kApart) Blocking {
 public:
  void until(const auto& ready) {
    if (ready()) return;
    std::unique_lock lock(mutex_);
    // Both sides exchange the flag, so one of them goes second: either
    // `notify` sees it raised, or `ready` sees what came before `notify`.
    // Acq_rel carries the first one's writes to the second. A store and a load
    // would not do: the load could overtake the store in the store buffer.
    while (true) {
      sleepers_.exchange(true, std::memory_order_acq_rel);
      if (ready()) return;
      woken_.wait(lock);
    }
  }

  void notify() {
    if (!sleepers_.exchange(false, std::memory_order_acq_rel)) return;
    // A sleeper holds the lock from raising the flag until it is asleep.
    { const std::lock_guard lock(mutex_); }
    woken_.notify_all();
  }

 private:
  std::atomic<bool> sleepers_{false};
  std::mutex mutex_;
  std::condition_variable woken_;
};

}  // namespace disruptor
