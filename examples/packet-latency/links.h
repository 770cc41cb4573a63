// Two ways to get a packet from one thread to another.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

struct alignas(64) Packet {
  long number;
  int64_t sent_at;
  std::array<char, 48> payload;
};

// A pair of UDP sockets on the sandbox's own loopback.
struct Sockets {
  int out = socket(AF_INET, SOCK_DGRAM, 0);
  int in = socket(AF_INET, SOCK_DGRAM, 0);

  Sockets() {
    sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    auto* address = reinterpret_cast<sockaddr*>(&place);
    socklen_t size = sizeof place;
    if (in < 0 || out < 0 || bind(in, address, size) != 0 ||
        getsockname(in, address, &size) != 0 ||
        connect(out, address, size) != 0) {
      std::perror("loopback");
      std::exit(1);
    }
  }
  Sockets(const Sockets&) = delete;
  ~Sockets() {
    close(out);
    close(in);
  }
};

// Packet buffers in memory that both sides can see, as a network card's are.
// The caller must keep fewer than kSlots packets on their way.
struct PacketRing {
  static constexpr long kSlots = 256;
  std::array<Packet, kSlots> slots{};
  alignas(64) std::atomic<long> filled = 0;
  alignas(64) long taken = 0;

  void put(const Packet* packets, int count) {
    const long at = filled.load(std::memory_order_relaxed);
    for (int i = 0; i < count; ++i) slots[(at + i) % kSlots] = packets[i];
    filled.store(at + count, std::memory_order_release);
  }

  int take(Packet* packets, int most) {
    const long ready = filled.load(std::memory_order_acquire) - taken;
    const int count = ready < most ? ready : most;
    for (int i = 0; i < count; ++i) packets[i] = slots[taken++ % kSlots];
    return count;
  }
};
