// The counters through which the threads of a Disruptor talk.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace disruptor {

// Two cache lines, as some CPUs fetch lines in pairs.
inline constexpr size_t kApart = 128;

// How many events a thread has finished with. Only that thread writes it.
// `set` releases and `get` acquires, so a thread that sees a count also sees
// every write to the events before it. On x86 both are a plain `mov`, because
// that CPU keeps stores in order and loads in order. The default, seq_cst, would
// make `set` an `xchg`, which waits until the core's store buffer is empty.
class alignas(kApart) Sequence {
 public:
  uint64_t get() const { return count_.load(std::memory_order_acquire); }
  void set(uint64_t count) { count_.store(count, std::memory_order_release); }

 private:
  std::atomic<uint64_t> count_{0};
};

using Sequences = std::span<const Sequence* const>;

inline uint64_t slowest(Sequences sequences) {
  uint64_t least = UINT64_MAX;
  for (const Sequence* each : sequences) least = std::min(least, each->get());
  return least;
}

// The events numbered from `begin`, up to but not including `end`.
struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;
};

}  // namespace disruptor
