// From the client to the exchange and back, over four hops of loopback TCP.
#pragma once

#include <hotpath_team.h>

#include <future>

#include "venue.h"

// Pinned, the translator has the last core to itself. The other two share the
// first, unless there are more.
inline void time_round_trips(const std::string& name, Venue::Loop loop, bool pinned) {
  const std::vector<int>& cores = hotpath::cores();
  const Venue venue(loop, [&](bool translator) {
    if (pinned) hotpath::pin(translator ? cores.back() : cores[cores.size() > 2]);
  });
  std::async(std::launch::async, [&] {
    if (pinned) hotpath::pin(cores.front());
    Client client(Socket::connect(venue.port()));
    hotpath::Latency latency(name);
    std::vector<int64_t> times;
    uint64_t filled = 0;
    for (int order = -100; order < 600; ++order) {  // The first warm it up.
      const char side = order % 2 == 0 ? fix::kBuy : fix::kSell;
      const int64_t began = hotpath::now();
      filled += client.place({"order", "AAA", side, 100, 25 * fix::kOne});
      if (order >= 0) times.push_back(hotpath::now() - began);
    }
    client.log_out();
    for (const int64_t ns : times) latency.record(ns);
    latency.report();
    std::ranges::sort(times);
    hotpath::time(name, static_cast<double>(times[times.size() / 2]));
    hotpath::checksum(name, filled);
  }).get();
}
