// The time to parse one order, of a thousand that differ.
#pragma once

#include <hotpath.h>

#include <span>

#include "sample_orders.h"

inline void time_parsing(const std::string& name, uint64_t (*parse)(const std::string&)) {
  static const std::vector<std::string> messages = sample_messages(1000);
  const std::span orders = std::span(messages).subspan(1);
  constexpr int kRepeats = 5;
  uint64_t digest = 0;
  int64_t began = 0;
  for (int repeat = -1; repeat < kRepeats; ++repeat) {  // The first warms it up.
    if (repeat == 0) began = hotpath::now();
    for (const std::string& order : orders) digest = digest * 31 + parse(order);
  }
  hotpath::time(name, static_cast<double>(hotpath::now() - began) / kRepeats / orders.size());
  hotpath::checksum(name, digest);
}
