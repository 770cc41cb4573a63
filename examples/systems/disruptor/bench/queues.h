// The ways to send numbers to another thread. Each has a consumer that runs
// on the second core for as long as it lives, and `send(first, count)`.
#pragma once

#include <hotpath_team.h>

#include <array>
#include <cstdio>
#include <deque>
#include <string>

#include "disruptor.h"

inline constexpr size_t kCapacity = 16'384;
inline constexpr size_t kBatch = 64;
// With this bit, an event asks the consumer to say that it has come so far.
inline constexpr uint64_t kLast = uint64_t{1} << 63;

inline void move_to_core(size_t nth) {
  hotpath::pin(hotpath::cores()[nth % hotpath::cores().size()]);
}

// What a run of events carries: first, first + 1 ..., and kLast in the last.
struct Numbers {
  uint64_t next, end;
  bool done() const { return next == end; }
  size_t batch(size_t most) const { return std::min<size_t>(most, end - next); }
  uint64_t take() { return ++next == end ? next | kLast : next; }
};

// The consumer's work. The checksum depends on every event and on their order.
struct Tally {
  disruptor::Sequence* answer;
  uint64_t sum = 0, sum_of_sums = 0;
  void operator()(uint64_t event) {
    sum_of_sums += sum += event;
    if (event >= kLast) [[unlikely]] answer->set(sum_of_sums);
  }
};

template <size_t kAtOnce, typename Producers = disruptor::SingleProducer,
          typename Wait = disruptor::BusySpin>
class Ours {
 public:
  explicit Ours(auto handler) {
    ring_.consume(handler, {.on_start = [] { move_to_core(1); }});
    ring_.start();
  }

  void send(Numbers numbers) {
    const auto fill = [&](uint64_t& event) { event = numbers.take(); };
    while (!numbers.done()) {
      ring_.publish(kAtOnce == 1 ? 1 : numbers.batch(kAtOnce), fill);
    }
  }

 private:
  disruptor::Disruptor<uint64_t, Producers, Wait> ring_{kCapacity};
};

// A bounded queue as a textbook has it. Batched, the producer adds many under
// one lock, and the consumer takes all that there are.
template <size_t kAtOnce>
class MutexQueue {
 public:
  explicit MutexQueue(auto handler)
      : consumer_([this, handler] { consume(handler); }) {}

  ~MutexQueue() {
    {
      const std::lock_guard lock(mutex_);
      closed_ = true;
    }
    has_events_.notify_one();
    consumer_.join();
  }

  void send(Numbers numbers) {
    while (!numbers.done()) {
      const size_t count = numbers.batch(kAtOnce);
      std::unique_lock lock(mutex_);
      has_room_.wait(lock, [&] { return events_.size() + count <= kCapacity; });
      for (size_t i = 0; i < count; ++i) events_.push_back(numbers.take());
      lock.unlock();
      has_events_.notify_one();
    }
  }

 private:
  void consume(auto handler) {
    move_to_core(1);
    for (std::deque<uint64_t> taken;; taken.clear()) {
      std::unique_lock lock(mutex_);
      has_events_.wait(lock, [&] { return closed_ || !events_.empty(); });
      if (events_.empty()) return;
      const uint64_t first = events_.front();
      events_.pop_front();
      if (kAtOnce > 1) taken.swap(events_);
      lock.unlock();
      has_room_.notify_one();
      handler(first);
      for (const uint64_t event : taken) handler(event);
    }
  }

  std::mutex mutex_;
  std::condition_variable has_events_, has_room_;
  std::deque<uint64_t> events_;
  bool closed_ = false;
  std::thread consumer_;
};
