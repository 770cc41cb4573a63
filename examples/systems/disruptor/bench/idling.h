// What a way of waiting costs when events come now and then: each one's
// latency, the consumer's CPU, and memory.
#pragma once

#include <ctime>

#include "heap.h"
#include "queues.h"

inline int64_t cpu_ns() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * 1'000'000'000 + used.tv_nsec;
}

template <typename Queue>
void send_now_and_then(const std::string& name, int events, int64_t gap_ns) {
  move_to_core(0);
  hotpath::Latency latency(name);
  int64_t first_cpu = 0, first_ns = 0;
  double busy = 0;
  // An event is the time at which it was due, so a late producer counts too.
  const auto handler = [&, seen = 0](uint64_t event) mutable {
    latency.record(hotpath::now() - int64_t(event & ~kLast));
    if (++seen == 1) {
      first_cpu = cpu_ns();
      first_ns = hotpath::now();
    }
    if (seen < events) return;
    busy = double(cpu_ns() - first_cpu) / double(hotpath::now() - first_ns);
  };

  const size_t at_first = bytes_allocated();
  auto queue = std::make_unique<Queue>(handler);
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  const size_t once_made = bytes_allocated();
  uint64_t due = hotpath::now();
  for (int i = 0; i < events; ++i) {
    for (due += gap_ns; uint64_t(hotpath::now()) < due;) continue;
    queue->send({due - 1, due});
  }
  queue.reset();
  const size_t at_last = bytes_allocated();

  latency.report();
  hotpath::Bars{"CPU", "The consumer's share of a core (%)"}.add(name, 100 * busy);
  hotpath::Bars{"Memory", "KiB allocated at the start"}.add(
      name, double(once_made - at_first) / 1024);
  hotpath::Bars{"Allocation", "Bytes allocated for an event"}.add(
      name, double(at_last - once_made) / events);
}

template <typename Wait>
using WaitingBy = Ours<1, disruptor::SingleProducer, Wait>;
