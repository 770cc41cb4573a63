// A publisher has a ring to itself, so it shares no counter with the others.
#pragma once

#include <cstring>
#include <optional>
#include <thread>

#include "ipc_seats.h"
#include "ipc_waiting.h"

namespace ipc {

// For one thread. Its messages go to those who are subscribed at the time.
class Publisher {
 public:
  // Room for a message, to be written in place and then committed. While the
  // slowest subscriber is a whole ring behind, it waits.
  std::span<std::byte> claim(size_t size) {
    check(size);
    if (next_ >= limit_) [[unlikely]] wait_for_room();
    claimed_ = size;
    return {ring_[next_].message(), size};
  }

  // Until this store, the slot has the last lap's stamp and nobody reads it.
  void commit() {
    if (claimed_ == kNothing) [[unlikely]] refuse("nothing has been claimed");
    const uint64_t stamp = detail::stamp_of(next_, claimed_);
    // Release: a core that sees the stamp must also see the message's bytes.
    ring_[next_].stamp.store(stamp, std::memory_order_release);
    ++next_;
    // Release: a core that sees this head must also see the stamps before it.
    head_.store(next_, std::memory_order_release);
    claimed_ = kNothing;
    // A core must own a cache line to write it, and every subscriber still has
    // a copy of this one from the last lap. This store takes the line back
    // while no message is waiting. Relaxed: nobody reads the value.
    ring_[next_ + kAhead].spare.store(0, std::memory_order_relaxed);
    // Relaxed: a fence would stall every commit until the store buffer is empty.
    // If we miss a subscriber that has just joined, it wakes at its next patrol.
    if (layout_.blockers.load(std::memory_order_relaxed) != 0) {
      detail::ring(layout_.bell);
    }
  }

  // As `claim`, but with no room it gives nothing.
  std::optional<std::span<std::byte>> try_claim(size_t size) {
    check(size);
    if (next_ >= limit_ && !find_room()) return std::nullopt;
    return claim(size);
  }

  void send(std::span<const std::byte> message) {
    std::ranges::copy(message, claim(message.size()).begin());
    commit();
  }

  // These two make system calls.
  size_t subscribers() const {
    readers_.patrol();
    size_t count = 0;
    for (size_t at = 0; at < kMostPeers; ++at) count += readers_.is_taken(at);
    return count;
  }

  // How many have died on this channel, since it was made.
  uint64_t dead_subscribers() const {
    readers_.patrol();
    uint64_t count = 0;
    for (size_t at = 0; at < kMostPeers; ++at) count += readers_.deaths(at);
    return count;
  }

  size_t longest() const { return segment_.shape().longest; }

  explicit Publisher(const std::string& name) : segment_(name) {
    // The last to have this seat may have died between `commit`'s two stores.
    // Acquire pairs with the release of each of those stores.
    next_ = head_.load(std::memory_order_acquire);
    const uint64_t stamp = ring_[next_].stamp.load(std::memory_order_acquire);
    if (detail::is_for(stamp, next_)) {
      ++next_;
      head_.store(next_, std::memory_order_release);  // As in `commit`.
    }
    writers_.sit(seat_);
  }
  ~Publisher() { writers_.leave(seat_); }

 private:
  static constexpr size_t kNothing = SIZE_MAX;
  static constexpr size_t kAhead = 3;

  void check(size_t size) const {
    if (size > longest()) [[unlikely]] refuse("the message is too long for it");
  }

  [[noreturn, gnu::cold]] void refuse(const char* why) const {
    throw Error(Cause::kInvalid, segment_.name(), why);
  }

  // The cursors are other cores' lines: look only when the last look runs out.
  bool find_room() {
    // We store our head and then load the seats. A joining subscriber stores its
    // seat and then loads our head. If both stores waited in their cores' store
    // buffers, neither side would see the other, and we would overwrite unread
    // messages. With seq_cst on both sides, at least one sees the other.
    head_.store(next_, std::memory_order_seq_cst);
    uint64_t slowest = next_;
    for (size_t at = 0; at < kMostPeers; ++at) {
      if (!readers_.is_taken(at)) continue;
      // Acquire: the subscriber's reads of a slot end before we write it again.
      const detail::Word& cursor = layout_.cursors[at].read[seat_];
      slowest = std::min(slowest, cursor.load(std::memory_order_acquire));
    }
    forget_dead_blockers();
    limit_ = slowest + segment_.shape().slots;
    if (next_ < limit_) return true;
    if (beat_.is_due(detail::Clock::now())) readers_.patrol();
    return false;
  }

  // All seq_cst: the second look at the seat must not overtake the clearing of
  // the bit. On x86 the locked instruction sees to that at no further cost.
  void forget_dead_blockers() {
    detail::Word& blockers = layout_.blockers;
    uint64_t bits = blockers.load(std::memory_order_seq_cst);
    for (; bits != 0; bits &= bits - 1) {
      const size_t at = std::countr_zero(bits) % kMostPeers;
      if (readers_.is_taken(at)) continue;
      const uint64_t bit = uint64_t{1} << at;
      blockers.fetch_and(~bit, std::memory_order_seq_cst);
      // A newcomer sits before it sets its bit, so this catches one.
      if (readers_.is_taken(at)) blockers.fetch_or(bit, std::memory_order_seq_cst);
    }
  }

  [[gnu::noinline]] void wait_for_room() {
    for (uint64_t looks = 0; !find_room(); ++looks) {
      if (looks < 1000) {
        std::this_thread::yield();
      } else {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    }
  }

  detail::Segment segment_;
  detail::Layout& layout_ = segment_.layout();
  detail::Seats readers_{segment_, layout_.subscribers};
  detail::Seats writers_{
      segment_, std::span(layout_.publishers).first(segment_.shape().publishers)};
  size_t seat_ = writers_.reserve("publishers");
  detail::Ring ring_ = segment_.ring(seat_);
  detail::Word& head_ = layout_.heads[seat_].committed;
  uint64_t next_ = 0;
  uint64_t limit_ = 0;
  size_t claimed_ = kNothing;
  detail::Beat beat_;
};

}  // namespace ipc
