#include <hotpath.h>

#include <thread>

// How long does it take to give up the core and get it back?
int main() {
  hotpath::Latency latency("Yield");
  for (int i = 0; i < 50'000; ++i) {
    const auto start = hotpath::now();
    std::this_thread::yield();
    latency.record(hotpath::now() - start);
  }
  latency.report();
}
