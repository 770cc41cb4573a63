// Two ways from the strategy's thread to the gateway's, each with `send` and
// with `close`, which drains it and rethrows what the gateway threw.
#pragma once

#include <future>

#include "disruptor.h"
#include "trade_gateway.h"

namespace trade {

template <typename Wait>
class RingQueue {
 public:
  RingQueue(Gateway& gateway, const std::function<void()>& on_start) {
    ring_.consume([&gateway](Decision& next) { gateway(next); }, {.on_start = on_start});
    ring_.start();
  }
  void send(const Decision& decision) {
    ring_.publish([&](Decision& slot) { slot = decision; });
  }
  void close() { ring_.shutdown(); }

 private:
  disruptor::Disruptor<Decision, disruptor::SingleProducer, Wait> ring_{1024};
};

// It waits in the same way as the ring, so that only the queue differs.
template <typename Wait>
class LockedQueue {
 public:
  LockedQueue(Gateway& gateway, const std::function<void()>& on_start)
      : consumer_(std::async(std::launch::async, [this, &gateway, on_start] {
          on_start();
          while (const std::optional<Decision> next = take()) gateway(*next);
        })) {}
  ~LockedQueue() { stop(); }

  void send(const Decision& decision) {
    {
      const std::lock_guard lock(mutex_);
      waiting_.push_back(decision);
    }
    // Release, which `take` acquires: a core that sees the count sees the push.
    // On x86 it is a locked add in any order.
    sent_.fetch_add(1, std::memory_order_release);
    wait_.notify();
  }

  void close() {
    stop();
    consumer_.get();
  }

 private:
  void stop() {
    // Release: a core that sees this also sees every decision sent before it.
    closed_.store(true, std::memory_order_release);
    wait_.notify();
  }

  std::optional<Decision> take() {
    wait_.until([&] {
      return closed_.load(std::memory_order_acquire) ||
             sent_.load(std::memory_order_acquire) > taken_;
    });
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return {};
    const Decision next = waiting_.front();
    waiting_.pop_front();
    ++taken_;
    return next;
  }

  Wait wait_;
  std::mutex mutex_;
  std::deque<Decision> waiting_;
  std::atomic<size_t> sent_{0};
  std::atomic<bool> closed_{false};
  size_t taken_ = 0;
  std::future<void> consumer_;
};

}  // namespace trade
