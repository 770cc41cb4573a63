// A subscriber reads every publisher's ring in turn, in place.
#pragma once

#include <vector>

#include "ipc_seats.h"
#include "ipc_waiting.h"

namespace ipc {

// Its bytes are aligned to 16, and are valid until the handler returns.
struct Message {
  std::span<const std::byte> bytes;
  size_t publisher;  // Its seat, which another may have after it.
};

// While any subscriber blocks, each commit costs a locked instruction.
enum class Waiting : uint8_t { kSpin, kBlock };
enum class Received : uint8_t { kMessages, kTimeout, kPublisherDied };

// For one thread. It gets what is committed after it has joined: each
// publisher's messages in order, and in no order between publishers.
class Subscriber {
 public:
  // Calls `handler(message)` for the next message of each publisher that has
  // one, and returns how many. If that throws, the message comes again.
  size_t poll(auto&& handler) {
    size_t count = 0;
    for (Lane& lane : lanes_) {
      detail::Slot& slot = lane.ring[lane.next];
      // Acquire: the message's bytes must not be loaded ahead of the stamp.
      const uint64_t stamp = slot.stamp.load(std::memory_order_acquire);
      if (!detail::is_for(stamp, lane.next)) continue;
      const size_t size = detail::size_in(stamp);
      if (size > segment_.shape().longest) [[unlikely]] refuse_damage();
      handler(Message{{slot.message(), size}, lane.seat});
      ++lane.next;
      // Release: the handler's loads end before the publisher reuses the slot.
      cursors_.read[lane.seat].store(lane.next, std::memory_order_release);
      ++count;
    }
    return count;
  }

  // Waits until `poll` finds something. A death is told once, when there is
  // nothing left to read, so all that the dead had committed comes first.
  Received receive(auto&& handler, std::chrono::nanoseconds timeout =
                                       std::chrono::nanoseconds::max()) {
    while (poll(handler) == 0) {
      // Now and then it goes the long way, which looks out for the dead.
      if (waiting_ == Waiting::kSpin && ++lulls_ % 256 != 0 && spin()) continue;
      const Received received = wait(timeout);
      if (received != Received::kMessages) return received;
    }
    return Received::kMessages;
  }

  // These two make system calls.
  size_t publishers() const {
    writers_.patrol();
    return std::ranges::count_if(
        lanes_, [&](const Lane& lane) { return writers_.is_taken(lane.seat); });
  }

  // How many have died since it joined: for one that is never idle to ask.
  uint64_t dead_publishers() const { return all_deaths() - deaths_before_; }

  explicit Subscriber(const std::string& name, Waiting waiting = Waiting::kBlock)
      : segment_(name), waiting_(waiting) {
    lanes_.reserve(segment_.shape().publishers);
    // Publishers see a cursor as soon as the seat is taken. One that looked just
    // before may have gone on, so the real start is read afterwards.
    // Release, as in `poll`. Taking the seat is what empties the store buffer.
    for (size_t at = 0; at < kMostPeers; ++at) {
      cursors_.read[at].store(head(at), std::memory_order_release);
    }
    readers_.sit(seat_);
    say_if_blocking(waiting == Waiting::kBlock);
    for (size_t at = 0; at < segment_.shape().publishers; ++at) {
      lanes_.push_back({segment_.ring(at), head(at), at});
      cursors_.read[at].store(lanes_.back().next, std::memory_order_release);
    }
  }

  ~Subscriber() {
    say_if_blocking(false);
    readers_.leave(seat_);
  }

 private:
  struct Lane {
    detail::Ring ring;
    uint64_t next;
    size_t seat;
  };

  // Seq_cst: it must not overtake our taking a seat. See `Publisher::find_room`.
  uint64_t head(size_t at) const {
    return layout_.heads[at].committed.load(std::memory_order_seq_cst);
  }

  // Seq_cst, like the other side in `Publisher::forget_dead_blockers`.
  void say_if_blocking(bool blocking) {
    const uint64_t own = uint64_t{1} << seat_;
    if (blocking) {
      layout_.blockers.fetch_or(own, std::memory_order_seq_cst);
    } else {
      layout_.blockers.fetch_and(~own, std::memory_order_seq_cst);
    }
  }

  [[noreturn, gnu::cold]] void refuse_damage() const {
    throw Error(Cause::kForeign, segment_.name(), "something has written over it");
  }

  // Relaxed: it reads no message, and `poll` loads the stamp again with acquire.
  bool is_ready() const {
    return std::ranges::any_of(lanes_, [](const Lane& lane) {
      const detail::Word& stamp = lane.ring[lane.next].stamp;
      return detail::is_for(stamp.load(std::memory_order_relaxed), lane.next);
    });
  }

  // For some microseconds, without a look at the clock.
  bool spin() const {
    for (int look = 0; look < 1000; ++look) {
      if (is_ready()) return true;
      detail::relax();
    }
    return false;
  }

  uint64_t all_deaths() const {
    writers_.patrol();
    uint64_t count = 0;
    for (size_t at = 0; at < kMostPeers; ++at) count += writers_.deaths(at);
    return count;
  }

  [[gnu::noinline]] Received wait(std::chrono::nanoseconds timeout) {
    const auto began = detail::Clock::now();
    for (auto now = began;; now = detail::Clock::now()) {
      if (beat_.is_due(now)) deaths_known_ = dead_publishers();
      if (is_ready()) return Received::kMessages;
      if (deaths_told_ < deaths_known_) {
        ++deaths_told_;
        return Received::kPublisherDied;
      }
      if (now - began >= timeout) return Received::kTimeout;
      if (waiting_ == Waiting::kSpin) {
        if (spin()) return Received::kMessages;
        continue;
      }
      const auto longest = std::min<detail::Clock::duration>(
          timeout - (now - began), detail::kPatrolEvery);
      detail::sleep_unless([&] { return is_ready(); }, layout_.bell, longest);
    }
  }

  detail::Segment segment_;
  Waiting waiting_;
  detail::Layout& layout_ = segment_.layout();
  detail::Seats readers_{segment_, layout_.subscribers};
  detail::Seats writers_{segment_, layout_.publishers};
  size_t seat_ = readers_.reserve("subscribers");
  detail::Cursors& cursors_ = layout_.cursors[seat_];
  uint64_t deaths_before_ = all_deaths();
  uint64_t lulls_ = 0;
  uint64_t deaths_known_ = 0;
  uint64_t deaths_told_ = 0;
  std::vector<Lane> lanes_;
  detail::Beat beat_;
};

}  // namespace ipc
