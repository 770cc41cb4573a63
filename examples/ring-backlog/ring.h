// The ring of the first experiment.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>

template <size_t kSlots>  // A power of two, so that % is quick.
class Ring {
 public:
  // Only the producer calls this.
  [[gnu::noinline]] bool push(long item) {
    const size_t at = written_.load(std::memory_order_relaxed);
    if (at - read_.load(std::memory_order_acquire) == kSlots) return false;
    slots_[at % kSlots] = item;
    written_.store(at + 1, std::memory_order_release);  // Publishes it.
    return true;
  }

  // Only the consumer calls this.
  [[gnu::noinline]] bool pop(long& item) {
    const size_t at = read_.load(std::memory_order_relaxed);
    if (at == written_.load(std::memory_order_acquire)) return false;
    item = slots_[at % kSlots];
    read_.store(at + 1, std::memory_order_release);  // Frees the slot.
    return true;
  }

 private:
  alignas(64) std::atomic<size_t> written_ = 0;  // These two only ever grow.
  std::atomic<size_t> read_ = 0;
  alignas(64) std::array<long, kSlots> slots_{};
};
