// Waiting for another process: by spinning, or asleep on a futex.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <climits>
#include <cstdint>
#include <ctime>

namespace ipc::detail {

using Clock = std::chrono::steady_clock;

// How often one who is waiting asks whether the other side is still alive.
inline constexpr std::chrono::milliseconds kPatrolEvery{10};

inline void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

// True at most once in each kPatrolEvery.
class Beat {
 public:
  bool is_due(Clock::time_point now) {
    if (now < due_) return false;
    due_ = now + kPatrolEvery;
    return true;
  }

 private:
  Clock::time_point due_ = Clock::now() + kPatrolEvery;
};

// The bell's lowest bit says that somebody is asleep, and the rest count rings.
// Both sides change it, so one goes second: either the ringer sees the bit, or
// the sleeper sees what came before the ring. No lock can be left held.
// Each change is acq_rel: it releases this side's earlier stores, and acquires
// those of the side that went first. A store and a load would not do, as the
// load could overtake the store while that waits in the core's store buffer.
using Bell = std::atomic<uint32_t>;

inline void ring(Bell& bell) {
  if (bell.fetch_add(2, std::memory_order_acq_rel) % 2 == 0) return;
  bell.fetch_and(~1U, std::memory_order_acq_rel);
  syscall(SYS_futex, &bell, FUTEX_WAKE, INT_MAX, nullptr, nullptr, 0);
}

// It may return early. `longest` is under a second.
inline void sleep_unless(const auto& ready, Bell& bell, Clock::duration longest) {
  const uint32_t seen = bell.fetch_or(1, std::memory_order_acq_rel) | 1;
  const timespec timeout{0, std::chrono::nanoseconds(longest).count()};
  if (!ready()) syscall(SYS_futex, &bell, FUTEX_WAIT, seen, &timeout, nullptr, 0);
}

}  // namespace ipc::detail
