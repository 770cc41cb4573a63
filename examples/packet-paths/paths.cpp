#include <hotpath_team.h>
#include <immintrin.h>

#include <array>
#include <atomic>
#include <string>

#include "links.h"

constexpr int kBurst = 32;
using Burst = std::array<Packet, kBurst>;

// Each sends a whole burst, and receives as many packets as have come.
struct CallEach : Sockets {
  void transmit(Burst& burst) {
    for (Packet& packet : burst) send(out, &packet, sizeof packet, 0);
  }
  int poll(Burst& burst) {
    return recv(in, burst.data(), sizeof(Packet), MSG_DONTWAIT) > 0;
  }
};

struct Headers {  // They tell the kernel where each packet of a burst is.
  std::array<iovec, kBurst> places{};
  std::array<mmsghdr, kBurst> all{};

  explicit Headers(Burst& burst) {
    for (int i = 0; i < kBurst; ++i) {
      places[i] = {&burst[i], sizeof(Packet)};
      all[i].msg_hdr.msg_iov = &places[i];
      all[i].msg_hdr.msg_iovlen = 1;
    }
  }
};

struct CallForBurst : Sockets {
  void transmit(Burst& burst) {
    sendmmsg(out, Headers(burst).all.data(), kBurst, 0);
  }
  int poll(Burst& burst) {
    Headers headers(burst);
    return std::max(
        0, recvmmsg(in, headers.all.data(), kBurst, MSG_DONTWAIT, nullptr));
  }
};

struct NoCall : PacketRing {
  void transmit(Burst& burst) { put(burst.data(), kBurst); }
  [[gnu::noinline]] int poll_ring(Burst& burst) {
    return take(burst.data(), kBurst);
  }
  int poll(Burst& burst) { return poll_ring(burst); }
};

constexpr long kPackets = 4096;
constexpr long kOnTheirWay = 96;  // Few enough that none is ever dropped.

template <typename Link>
void take_turn(const std::string& name) {
  Link link;
  alignas(64) std::atomic<long> received = 0;
  uint64_t seen = 0;
  const auto transmit = [&] {
    Burst burst{};
    for (long sent = 0; sent < kPackets;) {
      while (sent - received > kOnTheirWay) _mm_pause();
      for (Packet& packet : burst) packet.number = sent++;
      link.transmit(burst);
    }
  };
  const auto receive = [&] {
    Burst burst{};
    uint64_t hash = 0;
    while (received < kPackets) {
      const int count = link.poll(burst);
      for (int i = 0; i < count; ++i) hash = 31 * hash + burst[i].number;
      if (count > 0) received += count;
    }
    seen = hash;
  };
  const int64_t ns = hotpath::team(
      2, [&](int member) { member == 0 ? transmit() : receive(); });
  hotpath::time(name, double(ns) / kPackets);
  hotpath::checksum(name, seen);
}

int main() {
  for (int turn = 0; turn < 10; ++turn) {
    take_turn<CallEach>("CallEach");
    take_turn<CallForBurst>("CallForBurst");
    take_turn<NoCall>("PolledRing");
  }
}
