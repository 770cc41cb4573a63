// Replays one market with each setting in turn, and reports how they did.
#pragma once

#include "trade_replay.h"

struct Setting {
  std::string name;
  trade::Techniques on;
};

inline const trade::Techniques kAllOff = {false, false, false, false, false};

inline const std::vector<Setting> kOneOffAtATime = {
    {"AllOn", {}},
    {"MutexQueue", {.disruptor = false}},
    {"Allocating", {.no_allocation = false}},
    {"NotWarmed", {.warming = false}},
    {"Sleeping", {.spinning = false}},
    {"NotPinned", {.pinning = false}},
    {"AllOff", kAllOff},
};

// The first `itemised` settings also get a chart of their stages.
inline void compare(const std::vector<Setting>& settings, int rounds,
                    size_t itemised, const trade::Market& market = {}) {
  constexpr size_t kLast = trade::kStages.size();
  for (int round = 0; round < rounds; ++round) {
    for (size_t at = 0; at < settings.size(); ++at) {
      const auto& [name, on] = settings[at];
      const trade::Outcome outcome = trade::replay(on, market);
      if (outcome.stamps.empty()) throw std::runtime_error("No tick led to an order.");
      hotpath::Latency latency(name);
      for (const trade::Stamps& stamps : outcome.stamps) latency.record(stamps[kLast] - stamps[0]);
      latency.report();
      hotpath::time(name, trade::percentile(outcome, 0, kLast, 50));
      hotpath::checksum(name, outcome.checksum);
      const hotpath::Bars bars{name + " by stage", "Median (ns)"};
      for (size_t stage = 0; stage < kLast && at < itemised; ++stage) {
        bars.add(trade::kStages[stage], trade::percentile(outcome, stage, stage + 1, 50));
      }
    }
  }
}
