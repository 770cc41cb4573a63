// Three measures of a link between two processes.
#pragma once

#include "processes.h"
#include "transports.h"

// Half of a round trip, with one message in flight.
template <typename Link>
void time_hop(const std::string& name, size_t size, uint64_t trips) {
  const Link there{size}, back{size};
  in_processes(2, [&](size_t side, const auto& meet) {
    typename Link::Sender sender(side == 0 ? there : back);
    typename Link::Receiver receiver(side == 0 ? back : there);
    const uint64_t warm_up = trips / 4;
    uint64_t sum = 0;
    int64_t began = 0;
    meet();
    for (uint64_t trip = 0; trip < warm_up + trips; ++trip) {
      if (trip == warm_up) {
        began = hotpath::now();
        sum = 0;
      }
      if (side == 0) sender.send(trip - warm_up);
      const uint64_t value = receiver.receive();
      if (side == 1) sender.send(value);
      if (trip < warm_up + kChecked) sum = 31 * sum + value;
    }
    const double ns = double(hotpath::now() - began) / double(2 * trips);
    meet();
    if (side == 1) return;
    hotpath::time(name + "/hop:" + std::to_string(size), ns);
    hotpath::checksum(name + "/hop:" + std::to_string(size), sum);
  });
}

// The time for a message when they are sent as fast as they can be.
template <typename Link>
void time_stream(const std::string& name, size_t size, uint64_t count) {
  const Link link{size};
  in_processes(2, [&](size_t side, const auto& meet) {
    if (side == 0) {
      typename Link::Sender sender(link);
      meet();
      for (uint64_t i = 0; i < count; ++i) sender.send(i);
      return meet();
    }
    typename Link::Receiver receiver(link);
    meet();
    const int64_t began = hotpath::now();
    uint64_t astray = 0;
    for (uint64_t i = 0; i < count; ++i) astray += receiver.receive() != i;
    const double ns = double(hotpath::now() - began) / double(count);
    meet();
    if (astray > 0) throw std::runtime_error("Messages were lost or reordered.");
    hotpath::time(name + "/stream:" + std::to_string(size), ns);
    hotpath::Plot{"Rate", "Bytes in a message", "Millions a second"}.add(
        name, double(size), 1000 / ns);
  });
}

// One-way latency at a steady rate. A message carries the time at which it was
// due, so one that is held up counts against all of those behind it.
template <typename Link>
void record_latency(const std::string& name, size_t size, double per_second,
                    uint64_t count) {
  const Link link{size};
  const uint64_t warm_up = count / 10;
  in_processes(2, [&](size_t side, const auto& meet) {
    if (side == 0) {
      typename Link::Sender sender(link);
      meet();
      const int64_t began = hotpath::now();
      for (uint64_t i = 0; i < warm_up + count; ++i) {
        const int64_t due = began + int64_t(1e9 * double(i) / per_second);
        while (hotpath::now() < due) continue;
        sender.send(due);
      }
      return meet();
    }
    typename Link::Receiver receiver(link);
    hotpath::Latency latency(name);
    meet();
    for (uint64_t i = 0; i < warm_up + count; ++i) {
      const auto due = int64_t(receiver.receive());
      if (i >= warm_up) latency.record(hotpath::now() - due);
    }
    meet();
    latency.report();
  });
}
