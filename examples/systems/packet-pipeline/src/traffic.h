// Made-up flows and packets. The same seed always gives the same ones.
#pragma once

#include <algorithm>
#include <vector>

#include "ladder.h"

namespace packets {

// One packet in this many belongs to no flow.
inline constexpr uint64_t kOneStrangerIn = 10;

inline uint64_t scramble(uint64_t number) {
  return KeyHash::fold(number * 0xBF58476D1CE4E5B9 + 1, 0x94D049BB133111EB);
}

inline Header header_of(uint64_t flow, uint64_t payload) {
  Header header{0x45};
  const uint64_t addresses = flow * 0x9FB21C651E98DF25;  // No two alike.
  const auto ports = uint32_t(scramble(flow));
  header[kProtocolAt] = flow % 3 == 0 ? 6 : 17;
  std::memcpy(&header[kAddressesAt], &addresses, sizeof addresses);
  std::memcpy(&header[kPortsAt], &ports, sizeof ports);
  std::memcpy(&header[24], &payload, sizeof payload);
  return header;
}

// Each flow has some of these fields replaced, with values of its own: the
// class of service, and the two addresses and ports. That makes 32 masks.
inline std::vector<Flow> make_flows(size_t count) {
  constexpr std::array<std::array<size_t, 2>, 5> kFields = {
      {{1, 2}, {12, 16}, {16, 20}, {20, 22}, {22, 24}}};
  std::vector<Flow> flows(count);
  for (size_t flow = 0; flow < count; ++flow) {
    auto& [key, rule] = flows[flow];
    key = key_of(header_of(flow, 0));
    rule.keep.fill(0xFF);
    const uint64_t values = scramble(~flow);
    for (size_t field = 0; field < kFields.size(); ++field) {
      if ((values >> (59 + field)) % 2 == 0) continue;
      for (size_t at = kFields[field][0]; at < kFields[field][1]; ++at) {
        rule.keep[at] = 0;
        rule.set[at] = uint8_t(values >> (2 * at));
      }
    }
  }
  return flows;
}

// Packets of flows chosen at random, in bursts of every size from 1 to 32.
class Traffic {
 public:
  Traffic(size_t flows, uint64_t seed) : flows_(flows), drawn_(seed << 40) {}

  // The next packets, which stay valid until the next call.
  const std::vector<Burst>& receive(size_t count) {
    headers_.resize(count);
    for (Header& header : headers_) {
      const uint64_t drawn = draw();
      const bool stranger = flows_ == 0 || drawn % kOneStrangerIn == 0;
      const uint64_t among = drawn >> 32;
      header = header_of(stranger ? ~among : among * flows_ >> 32, drawn);
    }
    bursts_.clear();
    for (size_t at = 0; at < count; at += bursts_.back().size()) {
      const size_t size = std::min(1 + draw() % kLongestBurst, count - at);
      bursts_.emplace_back(&headers_[at], size);
    }
    return bursts_;
  }

 private:
  uint64_t draw() { return scramble(scramble(++drawn_)); }

  size_t flows_;
  uint64_t drawn_;
  std::vector<Header> headers_;
  std::vector<Burst> bursts_;
};

struct Outcome {
  uint64_t hits = 0;
  uint64_t checksum = 0;  // Of every byte that came out, and of which hit.
  bool operator==(const Outcome&) const = default;
};

inline Outcome outcome_of(const Step& step, Traffic traffic, size_t count) {
  constexpr size_t kAtOnce = 4096;
  Outcome outcome;
  for (size_t done = 0; done < count; done += kAtOnce) {
    for (const Burst burst : traffic.receive(std::min(kAtOnce, count - done))) {
      const Hits hits = step.process(burst);
      outcome.hits += __builtin_popcount(hits);
      outcome.checksum = scramble(outcome.checksum) + hits;
      for (const Header& header : burst) {
        for (const uint8_t byte : header) {
          outcome.checksum = 31 * outcome.checksum + byte;
        }
      }
    }
  }
  return outcome;
}

}  // namespace packets
