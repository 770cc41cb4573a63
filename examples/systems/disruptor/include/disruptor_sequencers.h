// A sequencer hands slots to producers, and tells consumers which are ready.
// `gates` are the last consumers, whom a producer must not lap.
#pragma once

#include <optional>
#include <vector>

#include "disruptor_sequence.h"

namespace disruptor {

// For one producing thread. It uses no locked instruction.
class SingleProducer {
 public:
  explicit SingleProducer(size_t capacity) : capacity_(capacity) {}

  // Nothing if there is no room, or it is closed.
  std::optional<Range> try_claim(size_t count, Sequences gates) {
    const Range range{claimed_, claimed_ + count};
    // The gates are other cores' lines: look only when the last look runs out.
    if (range.end > limit_) [[unlikely]] {
      if (!closed_) limit_ = slowest(gates) + capacity_;
      if (range.end > limit_) return std::nullopt;
    }
    claimed_ = range.end;
    return range;
  }

  // Ranges must be published in the order that they were claimed.
  void publish(Range range) { cursor_.set(range.end); }

  // Where the published events end, for a consumer that has reached `next`.
  uint64_t published(uint64_t /*next*/) const { return cursor_.get(); }

  // Refuses further claims, and returns how many events were claimed.
  uint64_t close() {
    closed_ = true;
    limit_ = 0;
    return claimed_;
  }

 private:
  Sequence cursor_;
  size_t capacity_;
  uint64_t claimed_ = 0;
  uint64_t limit_ = 0;
  bool closed_ = false;
};

// For any number of producing threads. They may finish out of order, so one
// cursor will not do: each slot has a stamp, which says what is in it.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it parts the lines.
class MultiProducer {
 public:
  explicit MultiProducer(size_t capacity) : stamps_(capacity) {}

  std::optional<Range> try_claim(size_t count, Sequences gates) {
    // `claimed_` is relaxed throughout. It only shares out numbers, and a core
    // owns the cache line while it swaps, so no two get the same one.
    uint64_t begin = claimed_.load(std::memory_order_relaxed);
    do {
      if (begin >= kClosed) return std::nullopt;
      // `limit_` passes on another producer's look at the gates. Release and
      // acquire keep our writes to a slot behind the consumers' last use of it.
      if (begin + count > limit_.load(std::memory_order_acquire)) {
        const uint64_t limit = slowest(gates) + stamps_.size();
        if (begin + count > limit) return std::nullopt;
        limit_.store(limit, std::memory_order_release);
      }
    } while (!claimed_.compare_exchange_weak(begin, begin + count,
                                             std::memory_order_relaxed));
    return Range{begin, begin + count};
  }

  // Release: a core that sees a stamp must also see the event in its slot.
  void publish(Range range) {
    for (uint64_t at = range.begin; at < range.end; ++at) {
      stamps_[slot(at)].store(at + 1, std::memory_order_release);
    }
  }

  // Acquire: the event must not be loaded ahead of its stamp.
  uint64_t published(uint64_t next) const {
    while (stamps_[slot(next)].load(std::memory_order_acquire) == next + 1) {
      ++next;
    }
    return next;
  }

  uint64_t close() {
    return claimed_.fetch_or(kClosed, std::memory_order_relaxed) & ~kClosed;
  }

 private:
  static constexpr uint64_t kClosed = uint64_t{1} << 63;

  size_t slot(uint64_t at) const { return at & (stamps_.size() - 1); }

  std::vector<std::atomic<uint64_t>> stamps_;
  alignas(kApart) std::atomic<uint64_t> claimed_{0};
  std::atomic<uint64_t> limit_{0};
};

}  // namespace disruptor
