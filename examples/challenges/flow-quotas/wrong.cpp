#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>

struct Packet {
  std::uint32_t source;
  std::uint32_t destination;
  int bytes;
};

int over_quota(std::span<const Packet> packets, int quota) {
  absl::flat_hash_map<std::uint32_t, int> sent;
  int count = 0;
  for (const Packet& packet : packets) {
    // Different flows can get the same key, as a flow and its reply always do.
    int& total = sent[packet.source ^ packet.destination];
    total += packet.bytes;
    count += total > quota;
  }
  return count;
}
