// Who is on a channel. One who dies leaves a seat that is taken but not locked.
#pragma once

#include <span>

#include "ipc_channel.h"

namespace ipc::detail {

// Every operation here is seq_cst. A subscriber that takes a seat and then reads
// a publisher's head needs that, as the load could otherwise overtake the store:
// see `Publisher::find_room`. On x86 it is free, because each change below is a
// locked instruction in any order, and each load is a plain `mov`.
class Seats {
 public:
  Seats(const Segment& segment, std::span<Seat> seats)
      : segment_(segment), seats_(seats) {}

  bool is_taken(size_t at) const { return turn_of(at) % 2 == 1; }

  uint64_t deaths(size_t at) const {
    return seats_[at].deaths.load(std::memory_order_seq_cst);
  }

  // Locks a seat. Nobody sees it as taken until `sit`.
  size_t reserve(const char* kind) const {
    for (size_t at = 0; at < seats_.size(); ++at) {
      if (!segment_.file().try_lock(byte_of(at))) continue;
      bury(at, turn_of(at));
      return at;
    }
    throw Error(Cause::kFull, segment_.name(),
                "it has all of its " + std::to_string(seats_.size()) + " " + kind);
  }

  void sit(size_t at) const {
    seats_[at].turn.fetch_add(1, std::memory_order_seq_cst);
  }

  void leave(size_t at) const {
    seats_[at].turn.fetch_add(1, std::memory_order_seq_cst);
    segment_.file().unlock(byte_of(at));
  }

  // Frees the seats of the dead. It makes a system call for each that is taken.
  void patrol() const {
    for (size_t at = 0; at < seats_.size(); ++at) {
      const uint64_t turn = turn_of(at);
      if (turn % 2 == 0) continue;
      if (!segment_.file().is_locked_by_another(byte_of(at))) bury(at, turn);
    }
  }

 private:
  uint64_t turn_of(size_t at) const {
    return seats_[at].turn.load(std::memory_order_seq_cst);
  }

  off_t byte_of(size_t at) const {
    return reinterpret_cast<std::byte*>(&seats_[at]) -
           reinterpret_cast<std::byte*>(&segment_.layout());
  }

  // If the turn has moved on, it left in good order, or is buried already.
  void bury(size_t at, uint64_t turn) const {
    if (turn % 2 == 0) return;
    Seat& seat = seats_[at];
    if (seat.turn.compare_exchange_strong(turn, turn + 1, std::memory_order_seq_cst)) {
      seat.deaths.fetch_add(1, std::memory_order_seq_cst);
    }
  }

  const Segment& segment_;
  std::span<Seat> seats_;
};

}  // namespace ipc::detail
