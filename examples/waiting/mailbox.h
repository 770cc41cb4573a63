// One message at a time from one thread to another, and a way to sleep on it.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>

struct alignas(64) Mailbox {
  std::atomic<int> posted = 0;  // The number of the latest message.
  std::atomic<bool> asleep = false;
  int64_t sent_at = 0;

  void post(int number) {
    posted.store(number);
    if (asleep.load()) syscall(SYS_futex, &posted, FUTEX_WAKE_PRIVATE, 1);
  }

  [[nodiscard]] bool has(int number) const { return posted.load() == number; }

  // The kernel puts it to sleep only if `posted` is still the number before,
  // so a message that comes at the last moment is not missed.
  void sleep_until(int number) {
    asleep.store(true);
    while (!has(number)) {
      syscall(SYS_futex, &posted, FUTEX_WAIT_PRIVATE, number - 1, nullptr);
    }
    asleep.store(false);
  }
};
