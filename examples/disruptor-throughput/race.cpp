#include "throughput.h"

using Ring = disruptor::Disruptor<uint64_t, disruptor::SingleProducer,
                                  disruptor::BusySpin>;

// What the timed loop does for each event, apart so that it can be read.
void publish_one(Ring& ring, uint64_t value) {
  ring.publish([&](uint64_t& event) { event = value; });
}

int main() try {
  for (int round = 0; round < 3; ++round) {
    time_runs<MutexQueue<1>>("MutexQueue");
    time_runs<MutexQueue<kBatch>>("MutexQueueBatched");
    time_runs<Ours<1>>("Disruptor");
    time_runs<Ours<kBatch>>("DisruptorBatched");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
