// The translator's own work, with no socket: an order in, and its fill back.
#pragma once

#include <hotpath.h>
#include <x86intrin.h>

#include "fix_translator.h"
#include "native_exchange.h"
#include "sample_orders.h"

// The CPU may move work in or out past either reading.
struct Rdtsc {
  static uint64_t start() { return __rdtsc(); }
  static uint64_t stop() { return __rdtsc(); }
};

// `cpuid` lets nothing past it, and `rdtscp` waits for all before it.
struct CpuidRdtscp {
  static uint64_t start() {
    unsigned leaf = 0;
    asm volatile("cpuid" : "+a"(leaf) : : "rbx", "rcx", "rdx", "memory");
    return __rdtsc();
  }
  static uint64_t stop() {
    unsigned core = 0;
    return __rdtscp(&core);
  }
};

inline double ns_per_tick() {
  static const double measured = [] {
    const int64_t began = hotpath::now();
    const uint64_t ticks = __rdtsc();
    while (hotpath::now() - began < 10'000'000) {}
    return double(hotpath::now() - began) / double(__rdtsc() - ticks);
  }();
  return measured;
}

// Times both directions of each order, but not the exchange between them.
template <typename Timer>
void time_translations(const std::string& name) {
  static const std::vector<std::string> messages = sample_messages(2000);
  fix::Translator translator({"AAA"}, {}, kMorning);
  native::Exchange exchange;
  hotpath::Latency latency(name);
  const double scale = ns_per_tick();
  std::vector<double> times;
  uint64_t sent = 0;
  for (const std::string& message : messages) {
    const uint64_t in = Timer::start();
    translator.from_client(message, kMorning);
    uint64_t ticks = Timer::stop() - in;
    exchange.receive(translator.to_exchange, kMorning);
    const uint64_t back = Timer::start();
    translator.from_exchange(exchange.out, kMorning);
    ticks += Timer::stop() - back;
    times.push_back(ticks * scale);
    latency.record(std::llround(times.back()));
    sent = sent * 31 + fix::checksum_of(translator.to_client);
    translator.to_client.clear();
    translator.to_exchange.clear();
    exchange.out.clear();
  }
  std::ranges::sort(times);
  hotpath::time(name, times[times.size() / 2]);
  hotpath::checksum(name, sent);
  latency.report();
}
