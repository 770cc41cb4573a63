#include <hotpath_team.h>
#include <immintrin.h>

#include <atomic>
#include <string>

#include "links.h"

struct Blocking : Sockets {  // The receiver sleeps until a packet comes.
  void transmit(const Packet& packet) { send(out, &packet, sizeof packet, 0); }
  bool poll(Packet& packet) { return recv(in, &packet, sizeof packet, 0) > 0; }
};

struct Polled : Sockets {  // It asks the kernel again and again.
  void transmit(const Packet& packet) { send(out, &packet, sizeof packet, 0); }
  bool poll(Packet& packet) {
    return recv(in, &packet, sizeof packet, MSG_DONTWAIT) > 0;
  }
};

struct Bypassed : PacketRing {  // It reads memory again and again.
  void transmit(const Packet& packet) { put(&packet, 1); }
  bool poll(Packet& packet) { return take(&packet, 1) > 0; }
};

constexpr int kPackets = 500;

// One packet at a time, each 50 µs after the last was received.
template <typename Link>
void take_turn(const std::string& name) {
  Link link;
  hotpath::Latency delay(name);
  alignas(64) std::atomic<long> received = 0;
  uint64_t hash = 0;
  const auto transmit = [&] {
    for (long number = 0; number < kPackets; ++number) {
      const int64_t due = hotpath::now() + 50'000;
      while (hotpath::now() < due) continue;
      link.transmit({number, hotpath::now(), {}});
      while (received <= number) _mm_pause();
    }
  };
  const auto receive = [&] {
    for (Packet packet{}; received < kPackets; ++received) {
      while (!link.poll(packet)) continue;
      delay.record(hotpath::now() - packet.sent_at);
      hash = 31 * hash + packet.number;
    }
  };
  hotpath::team(2, [&](int member) { member == 0 ? transmit() : receive(); });
  delay.report();
  hotpath::checksum(name, hash);
}

int main() {
  for (int turn = 0; turn < 4; ++turn) {
    take_turn<Blocking>("BlockingSocket");
    take_turn<Polled>("PolledSocket");
    take_turn<Bypassed>("PolledRing");
  }
}
