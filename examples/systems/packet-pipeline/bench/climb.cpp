// Times every step of the ladder, in turns, with few flows and with many.
#include <hotpath.h>
#include <x86intrin.h>

#include <cstdio>

#include "traffic.h"

constexpr double kBudget = 300;  // 10 million packets a second, at 3 GHz.
constexpr size_t kAtOnce = 2048;  // They fit L2, as if a NIC had put them there.
constexpr int kRounds = 4;

struct Cost {
  double ticks = 0;
  double ns = 0;
};

// Making the packets is not timed. None is used twice, so that no step finds
// its flows in the cache thanks to the step before.
Cost cost_of(const packets::Step& step, packets::Traffic& traffic, int lots) {
  Cost cost;
  for (int lot = 0; lot < lots; ++lot) {
    const auto& bursts = traffic.receive(kAtOnce);
    const int64_t began = hotpath::now();
    const uint64_t first_tick = __rdtsc();
    for (const packets::Burst burst : bursts) step.process(burst);
    _mm_lfence();
    cost.ticks += double(__rdtsc() - first_tick) / double(kAtOnce * lots);
    cost.ns += double(hotpath::now() - began) / double(kAtOnce * lots);
  }
  return cost;
}

void climb(size_t flows, const char* title) {
  const auto steps = packets::ladder(packets::make_flows(flows));
  const std::string size = "/" + std::to_string(flows);
  const hotpath::Bars chart{title, "Ticks for a packet", kBudget};
  packets::Traffic traffic(flows, 2);
  const void* warm = nullptr;
  for (int round = 0; round < kRounds; ++round) {
    for (size_t turn = 0; turn < steps.size(); ++turn) {
      // Up the ladder and then down, so that no step always follows another.
      const auto& step = steps[round % 2 == 0 ? turn : steps.size() - 1 - turn];
      // It takes long for the caches to fill with another table.
      cost_of(step, traffic, step.table == warm ? 4 : 200);
      warm = step.table;
      const Cost cost = cost_of(step, traffic, 16);
      chart.add(step.label, cost.ticks);
      hotpath::time(step.name + size, cost.ns);
    }
  }
  for (const packets::Step& step : steps) {
    const packets::Outcome outcome = outcome_of(step, {flows, 1}, 20'000);
    hotpath::checksum(step.name + size, outcome.checksum);
  }
  if (steps.size() < 10) std::puts("Steps that this CPU lacks were left out.");
}

int main() {
  climb(1'000'000, "A million flows");
  climb(1000, "A thousand flows");
}
