// One producer to one consumer, each on a core of its own. All take turns.
#include "idling.h"
#include "peers.h"

int main() try {
  using namespace disruptor;
  if (hotpath::cores().size() < 2) {
    std::fputs("This needs two cores.\n", stderr);
    return 1;
  }
  for (int round = 0; round < 4; ++round) {
    time_runs<MutexQueue<1>>("MutexQueue");
    time_runs<Ours<1>>("Disruptor");
    time_peer<Boost>("BoostSpscQueue", "libboost-dev");
    time_peer<AtomicQueue>("AtomicQueue", "libatomic-queue-dev");
    time_peer<ReaderWriterQueue>("ReaderWriterQueue", "libreaderwriterqueue-dev");
    time_runs<MutexQueue<kBatch>>("MutexQueueBatched");
    time_peer<BoostBatched>("BoostSpscQueueBatched", "libboost-dev");
    time_runs<Ours<kBatch>>("DisruptorBatched");
    time_peer<ConcurrentQueue>("ConcurrentQueueBatched", "libconcurrentqueue-dev");
    time_runs<Ours<1, MultiProducer>>("DisruptorMultiProducer");
    time_runs<WaitingBy<Blocking>>("DisruptorBlocking");
  }
  constexpr int kEvents = 2000;
  constexpr int64_t kGapNs = 100'000;
  send_now_and_then<MutexQueue<1>>("MutexQueue", kEvents, kGapNs);
  send_now_and_then<WaitingBy<Blocking>>("Blocking", kEvents, kGapNs);
  send_now_and_then<WaitingBy<Sleeping>>("Sleeping", kEvents, kGapNs);
  send_now_and_then<WaitingBy<Yielding>>("Yielding", kEvents, kGapNs);
  send_now_and_then<WaitingBy<BusySpin>>("BusySpin", kEvents, kGapNs);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
