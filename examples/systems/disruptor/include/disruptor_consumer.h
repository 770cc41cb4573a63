// A consumer: the loop that hands events to a handler, a batch at a time.
#pragma once

#include <exception>
#include <functional>
#include <type_traits>
#include <vector>

#include "disruptor_sequence.h"

namespace disruptor {

// What a consumer waits behind: those before it, or else the producers.
template <typename Producers>
class Barrier {
 public:
  Barrier(const Producers& producers, Sequences before)
      : producers_(&producers), before_(before.begin(), before.end()) {}

  // Where the events that it may have end, once it has reached `next`.
  uint64_t available(uint64_t next) const {
    return before_.empty() ? producers_->published(next) : slowest(before_);
  }

 private:
  const Producers* producers_;
  std::vector<const Sequence*> before_;
};

// A consumer that others can be put after.
using Stage = const Sequence*;

struct Options {
  std::vector<Stage> after{};
  // Called first in the consumer's thread, as to pin it.
  std::function<void()> on_start{};
  // If given, it is told of an exception from the handler, and the event then
  // counts as handled. Without it, or if it throws too, everything stops.
  std::function<void(std::exception_ptr, uint64_t sequence)> on_error{};
};

// A handler takes (event), or (event, sequence, ends_batch).
template <typename Handler, typename Event>
void handle(Handler& handler, std::span<Event> ring, Range batch,
            const Options& options) {
  const size_t mask = ring.size() - 1;
  for (uint64_t at = batch.begin; at < batch.end; ++at) {
    try {
      if constexpr (std::is_invocable_v<Handler&, Event&, uint64_t, bool>) {
        handler(ring[at & mask], at, at + 1 == batch.end);
      } else {
        handler(ring[at & mask]);
      }
    } catch (...) {
      if (!options.on_error) throw;
      options.on_error(std::current_exception(), at);
    }
  }
}

}  // namespace disruptor
