// Who is on a channel. One who dies leaves a seat that is taken but not locked.
#pragma once

#include <span>

#include "ipc_channel.h"

namespace ipc::detail {

// None of this is on a message's path, so it has the default, strictest order.
class Seats {
 public:
  Seats(const Segment& segment, std::span<Seat> seats)
      : segment_(segment), seats_(seats) {}

  bool is_taken(size_t at) const { return seats_[at].turn % 2 == 1; }

  uint64_t deaths(size_t at) const { return seats_[at].deaths; }

  // Locks a seat. Nobody sees it as taken until `sit`.
  size_t reserve(const char* kind) const {
    for (size_t at = 0; at < seats_.size(); ++at) {
      if (!segment_.file().try_lock(byte_of(at))) continue;
      bury(at, seats_[at].turn);
      return at;
    }
    throw Error(Cause::kFull, segment_.name(),
                "it has all of its " + std::to_string(seats_.size()) + " " + kind);
  }

  void sit(size_t at) const { ++seats_[at].turn; }

  void leave(size_t at) const {
    ++seats_[at].turn;
    segment_.file().unlock(byte_of(at));
  }

  // Frees the seats of the dead. It makes a system call for each that is taken.
  void patrol() const {
    for (size_t at = 0; at < seats_.size(); ++at) {
      const uint64_t turn = seats_[at].turn;
      if (turn % 2 == 0) continue;
      if (!segment_.file().is_locked_by_another(byte_of(at))) bury(at, turn);
    }
  }

 private:
  off_t byte_of(size_t at) const {
    return reinterpret_cast<std::byte*>(&seats_[at]) -
           reinterpret_cast<std::byte*>(&segment_.layout());
  }

  // If the turn has moved on, it left in good order, or is buried already.
  void bury(size_t at, uint64_t turn) const {
    if (turn % 2 == 1 && seats_[at].turn.compare_exchange_strong(turn, turn + 1)) {
      ++seats_[at].deaths;
    }
  }

  const Segment& segment_;
  std::span<Seat> seats_;
};

}  // namespace ipc::detail
