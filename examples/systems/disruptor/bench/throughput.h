// Times runs of 10 to a million events, from the first publish until the
// producer hears that the last has been handled. The threads are running already.
#pragma once

#include "queues.h"

template <typename Queue>
void time_runs(const std::string& name) {
  move_to_core(0);
  disruptor::Sequence answer;
  const auto queue = std::make_unique<Queue>(Tally{&answer});
  uint64_t sent = 0;
  const auto run = [&](uint64_t events) {
    const uint64_t before = answer.get();
    queue->send({sent, sent + events});
    sent += events;
    while (answer.get() == before) disruptor::relax();
  };
  run(2 * kCapacity);  // Every page of the ring has now been touched.
  for (uint64_t events = 10; events <= 1'000'000; events *= 10) {
    const uint64_t runs = std::clamp<uint64_t>(100'000 / events, 1, 100);
    const int64_t began = hotpath::now();
    for (uint64_t i = 0; i < runs; ++i) run(events);
    const double ns = double(hotpath::now() - began) / double(runs * events);
    hotpath::time(name + "/" + std::to_string(events), ns);
    hotpath::checksum(name + "/" + std::to_string(events), answer.get());
  }
}
