#include "idling.h"

// An event every 100 µs, so the consumer is nearly always waiting.
constexpr int64_t kGapNs = 100'000;
constexpr int kEvents = 2000;

int main() try {
  using namespace disruptor;
  send_now_and_then<MutexQueue<1>>("MutexQueue", kEvents, kGapNs);
  send_now_and_then<WaitingBy<Blocking>>("Blocking", kEvents, kGapNs);
  send_now_and_then<WaitingBy<Sleeping>>("Sleeping", kEvents, kGapNs);
  send_now_and_then<WaitingBy<Yielding>>("Yielding", kEvents, kGapNs);
  send_now_and_then<WaitingBy<BusySpin>>("BusySpin", kEvents, kGapNs);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
