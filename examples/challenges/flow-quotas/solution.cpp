#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>

struct Packet {
  std::uint32_t source;
  std::uint32_t destination;
  int bytes;
};

int over_quota(std::span<const Packet> packets, int quota) {
  absl::flat_hash_map<std::uint64_t, int> sent;
  int count = 0;
  for (const Packet& packet : packets) {
    // Both addresses fit in one key, side by side.
    int& total = sent[std::uint64_t{packet.source} << 32 | packet.destination];
    total += packet.bytes;
    count += total > quota;
  }
  return count;
}
