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
    const int64_t began = hotpath::now();
    queue->send({sent, sent + events});
    sent += events;
    while (answer.get() == before) disruptor::relax();
    return hotpath::now() - began;
  };
  run(2 * kCapacity);  // Every page of the ring has now been touched.
  for (uint64_t events = 10; events <= 1'000'000; events *= 10) {
    // The median run, as one interruption outweighs a hundred short ones.
    std::vector<int64_t> runs(std::min<uint64_t>(200'000 / events, 100) | 1);
    for (int64_t& ns : runs) ns = run(events);
    std::ranges::sort(runs);
    const double ns = double(runs[runs.size() / 2]) / double(events);
    hotpath::time(name + "/" + std::to_string(events), ns);
    hotpath::checksum(name + "/" + std::to_string(events), answer.get());
  }
}
