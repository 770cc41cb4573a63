#include <hotpath.h>
#include <rte_config.h>
#include <rte_ethdev.h>
#include <rte_version.h>

#include <array>
#include <cstring>
#include <string>

#include "port.h"

using Burst = std::array<rte_mbuf*, 32>;  // An mbuf is a packet's buffer.

[[gnu::noinline]] void transmit(rte_mempool* pool, long first, int count) {
  Burst burst;
  require(rte_pktmbuf_alloc_bulk(pool, burst.data(), count) == 0, "allocate");
  for (int i = 0; i < count; ++i) {
    const long number = first + i;
    burst[i]->pkt_len = burst[i]->data_len = 64;
    std::memcpy(rte_pktmbuf_mtod(burst[i], char*), &number, sizeof number);
  }
  require(rte_eth_tx_burst(kPort, 0, burst.data(), count) == count, "send");
}

// It never waits. If nothing has come, it gets no packets.
[[gnu::noinline]] uint64_t receive(uint64_t hash, int most) {
  Burst burst;
  const int count = rte_eth_rx_burst(kPort, 0, burst.data(), most);
  for (int i = 0; i < count; ++i) {
    hash = 31 * hash + *rte_pktmbuf_mtod(burst[i], const long*);  // In place.
  }
  rte_pktmbuf_free_bulk(burst.data(), count);
  return hash;
}

constexpr long kPackets = 1 << 16;

void take_turn(const std::string& name, rte_mempool* pool, int size) {
  uint64_t hash = 0;
  const int64_t start = hotpath::now();
  for (long sent = 0; sent < kPackets; sent += size) {
    transmit(pool, sent, size);
    hash = receive(hash, size);
  }
  hotpath::time(name, double(hotpath::now() - start) / kPackets);
  hotpath::checksum(name, hash);
}

int main() {
  rte_mempool* pool = open_port();
  std::printf("%s, on a virtual port\n", rte_version());
  for (int turn = 0; turn < 12; ++turn) {
    take_turn("Singly", pool, 1);
    take_turn("BurstsOf32", pool, 32);
  }
  rte_eth_dev_stop(kPort);
  rte_eal_cleanup();
}
