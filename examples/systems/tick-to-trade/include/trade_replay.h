// The whole system: feed, strategy, queue, gateway.
#pragma once

#include "trade_feed.h"
#include "trade_queues.h"
#include "trade_strategy.h"

namespace trade {

template <typename Queue>
void trade_on(Feed& feed, Gateway& gateway, Techniques on, Seats seats) {
  // Release and acquire, each a plain `mov` on x86: the gateway's thread has
  // finished setting up before the first tick is timed.
  std::atomic<bool> seated = false;
  Queue queue(gateway, [&] {
    if (on.pinning) hotpath::pin(seats.gateway);
    seated.store(true, std::memory_order_release);
  });
  if (on.pinning) hotpath::pin(seats.strategy);
  while (!seated.load(std::memory_order_acquire)) std::this_thread::yield();

  Strategy strategy(on);
  feed.listen([&](const Tick& tick) {
    const int64_t received = hotpath::now();
    const int32_t shares = strategy.decide(tick);
    if (shares != 0 || on.warming) {
      queue.send({tick, received, hotpath::now(), shares});
    }
  });
  queue.close();
}

template <template <typename> typename Queue>
auto trade_on_waiting(bool spinning) {
  if (spinning) return &trade_on<Queue<disruptor::BusySpin>>;
  return &trade_on<Queue<disruptor::Blocking>>;
}

inline Outcome replay(const Techniques& on, const Market& market = {},
                      native::Limits limits = {}) {
  const auto run = on.disruptor ? trade_on_waiting<RingQueue>(on.spinning)
                                : trade_on_waiting<LockedQueue>(on.spinning);
  Feed feed(on, market);
  Gateway gateway(on, market.ticks, limits);
  // In a thread of its own, so that the caller's is not left pinned.
  std::async(std::launch::async, [&] { run(feed, gateway, on, market.seats); }).get();
  return std::move(gateway.outcome);
}

// Of the time between two of the stamps. There must be some.
inline int64_t percentile(const Outcome& outcome, size_t from, size_t to, int percent) {
  std::vector<int64_t> times;
  times.reserve(outcome.stamps.size());
  for (const Stamps& stamps : outcome.stamps) times.push_back(stamps[to] - stamps[from]);
  std::ranges::sort(times);
  return times.at(times.size() * percent / 100);
}

}  // namespace trade
