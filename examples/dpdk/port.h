// Starts DPDK with one virtual port, on which whatever is sent comes back in.
#pragma once

#include <rte_config.h>
#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_ethdev.h>
#include <rte_mbuf.h>
#include <sched.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr uint16_t kPort = 0;

inline void require(bool worked, const char* step) {
  if (worked) return;
  std::printf("DPDK could not %s: %s\n", step, rte_strerror(rte_errno));
  std::exit(1);
}

// Returns the pool that packet buffers come from.
inline rte_mempool* open_port() {
  // With a real card, these would name its PCI address, and use huge pages.
  std::vector<std::string> options{
      "hotpath", "--vdev=net_ring0", "--no-pci", "--no-huge", "-m", "64",
      "--no-shconf", "--no-telemetry", "--log-level=lib.eal:error",
      "--lcores=0@" + std::to_string(sched_getcpu())};
  std::vector<char*> words;
  words.reserve(options.size());
  for (std::string& option : options) words.push_back(option.data());
  require(rte_eal_init(words.size(), words.data()) >= 0, "start");

  // Without huge pages, full-sized buffers would each start a page of their
  // own, and so all fall in one set of the cache.
  constexpr uint16_t kBufferBytes = 256;
  rte_mempool* pool = rte_pktmbuf_pool_create("packets", 4095, 256, 0,
                                              kBufferBytes, SOCKET_ID_ANY);
  require(pool != nullptr, "make its buffers");
  // NOLINTNEXTLINE(bugprone-invalid-enum-*): to DPDK, zeros mean defaults.
  const rte_eth_conf plain{};
  require(rte_eth_dev_configure(kPort, 1, 1, &plain) == 0 &&
              rte_eth_rx_queue_setup(kPort, 0, 512, 0, nullptr, pool) == 0 &&
              rte_eth_tx_queue_setup(kPort, 0, 512, 0, nullptr) == 0 &&
              rte_eth_dev_start(kPort) == 0,
          "open the port");
  return pool;
}
