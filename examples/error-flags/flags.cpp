#include <benchmark/benchmark.h>

#include <cstdint>

enum Fault : uint8_t {
  kHalted, kOffline, kStale, kOverLimit, kThrottled, kKilled
};

struct Gateway {
  bool halted, offline, stale, over_limit, throttled, killed;
  unsigned faults;  // The same six, a bit each. Set both together.
  long sent;
};

[[gnu::noinline]] void refuse(Gateway& gateway, int fault) {
  benchmark::DoNotOptimize(gateway);  // It stands for logging and alarms.
  benchmark::DoNotOptimize(fault);
}

inline void send_chain(Gateway& gateway, int size) {
  if (gateway.halted) return refuse(gateway, kHalted);
  if (gateway.offline) return refuse(gateway, kOffline);
  if (gateway.stale) return refuse(gateway, kStale);
  if (gateway.over_limit) return refuse(gateway, kOverLimit);
  if (gateway.throttled) return refuse(gateway, kThrottled);
  if (gateway.killed) return refuse(gateway, kKilled);
  gateway.sent += size;
}

inline void send_flags(Gateway& gateway, int size) {
  if (gateway.faults != 0) {  // One test for all six.
    return refuse(gateway, __builtin_ctz(gateway.faults));  // The lowest bit.
  }
  gateway.sent += size;
}

template <void (*kSend)(Gateway&, int)>
inline void send_all(Gateway& gateway) {
  for (int size = 1; size <= 1000; ++size) {
    kSend(gateway, size);
    benchmark::ClobberMemory();  // Between orders, anything may change.
  }
}
[[gnu::noinline]] void all_chain(Gateway& g) { send_all<send_chain>(g); }
[[gnu::noinline]] void all_flags(Gateway& g) { send_all<send_flags>(g); }

void run(benchmark::State& state, void (*send)(Gateway&)) {
  Gateway gateway{};
  benchmark::DoNotOptimize(gateway);
  for (auto _ : state) {
    gateway.sent = 0;
    send(gateway);
  }
  state.counters["checksum"] = gateway.sent;
}

void Chain(benchmark::State& state) { run(state, all_chain); }
BENCHMARK(Chain);

void Flags(benchmark::State& state) { run(state, all_flags); }
BENCHMARK(Flags);

BENCHMARK_MAIN();
