// A table of flows, and the work that is done for a packet.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <map>
#include <vector>

struct alignas(64) Flow {  // How its packets are to be rewritten.
  std::array<uint64_t, 8> words;
};

struct Flows {
  absl::flat_hash_map<uint64_t, const Flow*> table;
  std::vector<Flow> records;
};

// It stands in for checking and rewriting a header: dozens of instructions.
inline uint64_t rewrite(uint64_t key, const Flow& flow) {
  uint64_t sum = 0;
#pragma GCC unroll 8
  for (const uint64_t word : flow.words) {
    const uint64_t mixed = (key ^ word) * 0xFF51AFD7ED558CCD;
    sum += (mixed ^ (mixed >> 33)) * (word | 1) >> 40;
  }
  return sum;
}

// Spreads 0, 1, 2 ... over all 64 bits, as the keys of network flows are.
inline uint64_t key_of(uint64_t flow) {
  flow = (flow + 1) * 0x9E3779B97F4A7C15;
  return flow ^ (flow >> 29);
}

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
inline const Flows& flows_of(size_t count) {
  static std::map<size_t, Flows> made;
  Flows& flows = made[count];
  if (!flows.records.empty()) return flows;
  flows.records.resize(count);
  flows.table.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    flows.records[i].words.fill(i);
    flows.table[key_of(i)] = &flows.records[i];
  }
  return flows;
}

// The keys of the next packets, each from a flow at random.
inline void receive(std::vector<uint64_t>& keys, size_t flows, uint64_t& seed) {
  for (uint64_t& key : keys) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    key = key_of(((seed >> 32) * flows) >> 32);
  }
}
