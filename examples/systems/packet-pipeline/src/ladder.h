// The same work done in ten ways, each a step on from the last.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "packets.h"

namespace packets {

struct Flow {
  Key key;
  Rule rule;
};

struct Step {
  std::string name;   // As a benchmark.
  std::string label;  // On the chart.
  std::function<Hits(Burst)> process;
  const void* table;  // Some steps share one.
};

// The steps that this CPU can run, with their tables filled.
std::vector<Step> ladder(const std::vector<Flow>& flows);

}  // namespace packets
