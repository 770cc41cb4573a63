#include <hotpath_team.h>

#include <array>
#include <atomic>
#include <mutex>
#include <string>

struct alignas(64) Counter {
  std::atomic<long> value = 0;
  long guarded = 0;
  std::mutex mutex;
};

[[gnu::noinline]] void with_mutex(Counter& counter) {
  const std::lock_guard lock(counter.mutex);
  ++counter.guarded;
}

[[gnu::noinline]] void with_atomic(Counter& counter) {
  counter.value.fetch_add(1);
}

[[gnu::noinline]] void with_cas(Counter& counter) {
  long seen = counter.value.load();
  while (!counter.value.compare_exchange_weak(seen, seen + 1)) continue;
}

// Right only if no other thread writes to this counter. Any may read it.
[[gnu::noinline]] void as_only_writer(Counter& counter) {
  const long seen = counter.value.load(std::memory_order_relaxed);
  counter.value.store(seen + 1, std::memory_order_relaxed);
}

constexpr long kOrders = 1 << 18;  // In all, however many threads there are.
constexpr int kMostThreads = 16;

void take_turn(std::string name, void (*count)(Counter&), int threads) {
  std::array<Counter, kMostThreads> counters;
  const int64_t ns = hotpath::team(threads, [&](int member) {
    Counter& counter = counters[count == as_only_writer ? member : 0];
    for (long i = 0; i < kOrders / threads; ++i) count(counter);
  });
  long total = 0;
  for (const Counter& each : counters) total += each.value + each.guarded;
  name += "/" + std::to_string(threads);
  hotpath::time(name, double(ns) / kOrders);
  hotpath::checksum(name, total);
}

int main() {
  const int most = std::min<int>(hotpath::cores().size(), kMostThreads);
  for (int turn = 0; turn < 10; ++turn) {
    for (int threads = 1; threads <= most; threads *= 2) {
      take_turn("Mutex", with_mutex, threads);
      take_turn("Atomic", with_atomic, threads);
      take_turn("Cas", with_cas, threads);
      take_turn("OneWriter", as_only_writer, threads);
    }
  }
}
