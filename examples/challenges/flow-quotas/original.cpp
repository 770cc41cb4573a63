#include <cstdint>
#include <map>
#include <span>
#include <utility>

struct Packet {
  std::uint32_t source;
  std::uint32_t destination;
  int bytes;
};

int over_quota(std::span<const Packet> packets, int quota) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> sent;
  int count = 0;
  for (const Packet& packet : packets) {
    int& total = sent[{packet.source, packet.destination}];
    total += packet.bytes;
    count += total > quota;
  }
  return count;
}
