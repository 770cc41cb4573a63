// A ring of events that are made once and used again, with a graph of
// consumers over it. The design is LMAX's (Thompson and others, 2011).
#pragma once

#include <bit>
#include <deque>
#include <memory>
#include <stdexcept>
#include <string>

#include "disruptor_consumer.h"
#include "disruptor_sequencers.h"
#include "disruptor_waits.h"

namespace disruptor {

// What publishing throws before `start`, after `shutdown`, or after a failure.
struct NotRunning : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename Event, typename Producers = SingleProducer,
          typename Wait = Blocking>
class Disruptor {
 public:
  explicit Disruptor(size_t capacity)
      : ring_(checked(capacity)), producers_(capacity) {}

  // It drains, but cannot tell of a failure: for that, call `shutdown`.
  ~Disruptor() { stop(); }

  // Adds a consumer, with a thread of its own, which sees every event in order.
  template <typename Handler>
  Stage consume(Handler handler, Options options = {}) {
    if (state() != State::kNew) throw std::logic_error("it has been started");
    for (const Stage stage : options.after) {
      const auto is_it = [&](const Sequence& own) { return &own == stage; };
      if (std::none_of(progress_.begin(), progress_.end(), is_it)) {
        throw std::invalid_argument("`after` has another Disruptor's stage");
      }
    }
    Sequence& progress = progress_.emplace_back();
    for (const Stage stage : options.after) std::erase(gates_, stage);
    gates_.push_back(&progress);
    // Shared only because a std::function must be able to copy what it holds.
    const auto held = std::make_shared<Handler>(std::move(handler));
    loops_.emplace_back([this, held, options = std::move(options), &progress] {
      run(std::move(*held), options, progress);
    });
    return &progress;
  }

  void start() {
    if (state() != State::kNew) throw std::logic_error("it has been started");
    if (loops_.empty()) throw std::logic_error("it has no consumer");
    state_.store(State::kRunning, std::memory_order_release);
    or_fail([&] {
      for (const auto& loop : loops_) threads_.emplace_back(loop);
    });
  }

  // Waits for room. The slots are the caller's to fill, and must be published.
  Range claim(size_t count = 1) {
    std::optional<Range> range = try_claim(count);
    return range ? *range : claim_after_waiting(count);
  }

  // Nothing if there is no room for them all.
  std::optional<Range> try_claim(size_t count = 1) {
    if (count - 1 >= ring_.size() || state() != State::kRunning) [[unlikely]] {
      refuse();
    }
    return producers_.try_claim(count, gates_);
  }

  Event& operator[](uint64_t at) { return ring_[at & (ring_.size() - 1)]; }

  void publish(Range range) {
    producers_.publish(range);
    wait_.notify();
  }

  // Claims, calls `fill(event)` for each slot in turn, and publishes them as
  // one. A `fill` that throws leaves a gap, so everything stops.
  void publish(size_t count, auto&& fill) { fill_in(claim(count), fill); }
  void publish(std::invocable<Event&> auto&& fill) { publish(1, fill); }

  // The same, but with no room it returns false, and has done nothing.
  bool try_publish(size_t count, auto&& fill) {
    const std::optional<Range> range = try_claim(count);
    if (range) fill_in(*range, fill);
    return range.has_value();
  }
  bool try_publish(auto&& fill) { return try_publish(1, fill); }

  // Refuses new events, waits until every consumer has had all that were
  // claimed, and ends the threads. It rethrows the first failure, if any.
  // Not for a handler to call, nor while a SingleProducer is publishing.
  void shutdown() {
    stop();
    const std::lock_guard lock(failure_mutex_);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  enum class State : uint8_t { kNew, kRunning, kDraining, kStopped };

  static size_t checked(size_t capacity) {
    if (std::has_single_bit(capacity)) return capacity;
    throw std::invalid_argument("the capacity must be a power of two");
  }

  // Every change of state releases, and this acquires. So a thread that sees
  // kRunning sees the whole graph, and one that sees kStopped sees the failure.
  // On x86 it is a plain `mov`, from a line that stays in every core's cache.
  State state() const { return state_.load(std::memory_order_acquire); }

  [[noreturn, gnu::cold]] void refuse() {
    if (state() == State::kRunning) {
      throw std::invalid_argument("a batch is from 1 to the capacity");
    }
    if (state() == State::kNew) throw NotRunning("it has not been started");
    const std::lock_guard lock(failure_mutex_);
    if (!failure_) throw NotRunning("it has been shut down");
    try {
      std::rethrow_exception(failure_);
    } catch (const std::exception& cause) {
      throw NotRunning(std::string("it has failed: ") + cause.what());
    } catch (...) {
      throw NotRunning("it has failed: `shutdown` throws the cause");
    }
  }

  [[gnu::noinline]] Range claim_after_waiting(size_t count) {
    Range range;
    wait_.until([&] {
      range = try_claim(count).value_or(Range{});
      return range.end != 0;
    });
    return range;
  }

  void fill_in(Range range, auto& fill) {
    or_fail([&] {
      const std::span ring(ring_);
      for (uint64_t at = range.begin; at < range.end; ++at) {
        fill(ring[at & (ring.size() - 1)]);
      }
    });
    publish(range);
  }

  void run(auto handler, const Options& options, Sequence& progress) try {
    const Barrier barrier(producers_, options.after);
    // Room is handed back in parts, so that a producer need not wait for it all.
    const uint64_t longest = std::max<size_t>(ring_.size() / 4, 1);
    if (options.on_start) options.on_start();
    for (Range batch;; batch.begin = batch.end) {
      wait_.until([&] {
        batch.end = barrier.available(batch.begin);
        return batch.end > batch.begin || state() == State::kStopped;
      });
      if (state() == State::kStopped) return;
      batch.end = std::min(batch.end, batch.begin + longest);
      handle(handler, std::span(ring_), batch, options);
      progress.set(batch.end);
      wait_.notify();
    }
  } catch (...) {
    fail();
  }

  void or_fail(const auto& work) try {
    work();
  } catch (...) {
    fail();
    throw;
  }

  // Called while an exception is being handled.
  [[gnu::cold]] void fail() {
    {
      const std::lock_guard lock(failure_mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    halt();
  }

  void halt() {
    state_.store(State::kStopped, std::memory_order_release);
    wait_.notify();
  }

  void stop() {
    const std::lock_guard only_one(stop_mutex_);
    State running = State::kRunning;
    if (state_.compare_exchange_strong(running, State::kDraining,
                                       std::memory_order_acq_rel)) {
      const uint64_t claimed = producers_.close();
      wait_.until([&] {
        return slowest(gates_) >= claimed || state() == State::kStopped;
      });
    }
    halt();
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
  }

  // Read by all, and next to nothing that changes while it runs.
  std::vector<Event> ring_;
  std::vector<Stage> gates_;
  std::atomic<State> state_{State::kNew};
  std::deque<Sequence> progress_;
  std::vector<std::function<void()>> loops_;
  std::vector<std::thread> threads_;
  std::mutex stop_mutex_;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  Wait wait_;
  Producers producers_;
};

}  // namespace disruptor
