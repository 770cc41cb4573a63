// Other people's queues, each used in the quickest way that it offers, with the
// same capacity and the same spinning. Those not installed are left out.
#pragma once

#include <cstdio>

#include "throughput.h"

// `Peer` has `push(numbers)`, which sends at least one, and `poll(handler)`.
template <typename Peer>
class Polled {
 public:
  explicit Polled(Tally tally)
      : consumer_([this, tally](const std::stop_token& stop) {
          move_to_core(1);
          for (Tally own = tally; !stop.stop_requested(); disruptor::relax()) {
            while (peer_.poll(own)) continue;
          }
        }) {}

  ~Polled() {
    consumer_.request_stop();
    send({0, 1});  // For a consumer that is waiting inside its queue.
  }

  void send(Numbers numbers) {
    while (!numbers.done()) peer_.push(numbers);
  }

 private:
  alignas(disruptor::kApart) Peer peer_;
  alignas(disruptor::kApart) std::jthread consumer_;
};

inline std::span<uint64_t> take_batch(Numbers& numbers, std::span<uint64_t> into) {
  into = into.first(numbers.batch(into.size()));
  for (uint64_t& event : into) event = numbers.take();
  return into;
}

// A peer that is not installed.
struct Absent {};

#if __has_include(<boost/lockfree/spsc_queue.hpp>)
#include <boost/lockfree/spsc_queue.hpp>

struct BoostConsumer {
  bool poll(Tally& tally) { return queue.consume_all(tally) > 0; }
  boost::lockfree::spsc_queue<uint64_t, boost::lockfree::capacity<kCapacity - 1>> queue;
};

struct Boost : BoostConsumer {
  void push(Numbers& numbers) {
    const uint64_t event = numbers.take();
    while (!queue.push(event)) disruptor::relax();
  }
};

struct BoostBatched : BoostConsumer {
  void push(Numbers& numbers) {
    std::array<uint64_t, kBatch> batch;
    for (auto rest = take_batch(numbers, batch);; disruptor::relax()) {
      rest = rest.subspan(queue.push(rest.data(), rest.size()));
      if (rest.empty()) return;
    }
  }
};
#else
using Boost = Absent;
using BoostBatched = Absent;
#endif

#if __has_include(<atomic_queue/atomic_queue.h>)
#include <atomic_queue/atomic_queue.h>

struct AtomicQueue {
  void push(Numbers& numbers) { queue.push(numbers.take()); }
  bool poll(Tally& tally) {
    const uint64_t event = queue.pop();  // It spins, and is quicker than `try_pop`.
    tally(event);
    return event < kLast;
  }
  // Its last parameter makes it for one producer and one consumer.
  atomic_queue::AtomicQueue<uint64_t, kCapacity, 0, true, true, false, true> queue;
};
#else
using AtomicQueue = Absent;
#endif

#if __has_include(<readerwriterqueue/readerwriterqueue.h>)
#include <readerwriterqueue/readerwriterqueue.h>

struct ReaderWriterQueue {
  void push(Numbers& numbers) {
    const uint64_t event = numbers.take();
    while (!queue.try_enqueue(event)) disruptor::relax();
  }
  bool poll(Tally& tally) {
    uint64_t event = 0;
    return queue.try_dequeue(event) && (tally(event), true);
  }
  moodycamel::ReaderWriterQueue<uint64_t> queue{kCapacity - 1};
};
#else
using ReaderWriterQueue = Absent;
#endif

#if __has_include(<concurrentqueue/concurrentqueue.h>)
#include <concurrentqueue/concurrentqueue.h>

struct ConcurrentQueue {
  struct Traits : moodycamel::ConcurrentQueueDefaultTraits {
    static constexpr size_t BLOCK_SIZE = 512;  // Or it could not hold kCapacity.
  };
  void push(Numbers& numbers) {
    std::array<uint64_t, kBatch> batch;
    const auto events = take_batch(numbers, batch);
    while (!queue.try_enqueue_bulk(token, events.data(), events.size())) {
      disruptor::relax();
    }
  }
  bool poll(Tally& tally) {
    std::array<uint64_t, 1024> events;
    const size_t count = queue.try_dequeue_bulk_from_producer(token, events.data(), events.size());
    for (size_t i = 0; i < count; ++i) tally(events[i]);
    return count > 0;
  }
  moodycamel::ConcurrentQueue<uint64_t, Traits> queue{kCapacity};
  moodycamel::ProducerToken token{queue};
};
#else
using ConcurrentQueue = Absent;
#endif

template <typename Peer>
void time_peer(const char* name, const char* package) {
  if constexpr (std::is_same_v<Peer, Absent>) {
    std::printf("%s was left out: install %s.\n", name, package);
  } else {
    time_runs<Polled<Peer>>(name);
  }
}
