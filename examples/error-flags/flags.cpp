#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>

enum Fault : uint8_t {
  kHalted, kOffline, kStale, kOverLimit, kThrottled, kKilled
};

struct Gateway {
  bool halted, offline, stale, over_limit, throttled, killed;
  unsigned faults;  // The same six, a bit each. Set both together.
  bool sent[1000];
};

[[gnu::noinline]] void refuse(Gateway& gateway, int fault) {
  benchmark::DoNotOptimize(gateway);  // It stands for logging and alarms.
  benchmark::DoNotOptimize(fault);
}

inline void send_chain(Gateway& gateway, int order) {
  if (gateway.halted) return refuse(gateway, kHalted);
  if (gateway.offline) return refuse(gateway, kOffline);
  if (gateway.stale) return refuse(gateway, kStale);
  if (gateway.over_limit) return refuse(gateway, kOverLimit);
  if (gateway.throttled) return refuse(gateway, kThrottled);
  if (gateway.killed) return refuse(gateway, kKilled);
  gateway.sent[order] = true;
}

inline void send_flags(Gateway& gateway, int order) {
  if (gateway.faults != 0) {  // One test for all six.
    return refuse(gateway, __builtin_ctz(gateway.faults));  // The lowest bit.
  }
  gateway.sent[order] = true;
}

template <void (*kSend)(Gateway&, int)>
inline void send_all(Gateway& gateway) {
  for (int order = 0; order < 1000; ++order) {
    kSend(gateway, order);
    benchmark::ClobberMemory();  // Between orders, anything may change.
  }
}
[[gnu::noinline]] void all_chain(Gateway& g) { send_all<send_chain>(g); }
[[gnu::noinline]] void all_flags(Gateway& g) { send_all<send_flags>(g); }

void run(benchmark::State& state, void (*send)(Gateway&)) {
  Gateway gateway{};
  benchmark::DoNotOptimize(gateway);
  for (auto _ : state) send(gateway);
  state.counters["checksum"] = std::ranges::count(gateway.sent, true);
}

void Chain(benchmark::State& state) { run(state, all_chain); }
BENCHMARK(Chain);

void Flags(benchmark::State& state) { run(state, all_flags); }
BENCHMARK(Flags);

BENCHMARK_MAIN();
