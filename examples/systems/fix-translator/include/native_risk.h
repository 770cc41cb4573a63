// The last check before an order leaves.
#pragma once

#include "fix_values.h"
#include "native_messages.h"

namespace native {

inline constexpr int32_t kInstruments = 64;  // Numbered from 1.

struct Limits {
  int64_t quantity = 20'000;
  int64_t value = 2'000'000;   // Of one order, in whole units of money.
  int64_t position = 100'000;  // In one instrument, long or short.
};

class Risk {
 public:
  explicit Risk(Limits limits = {}) : limits_(limits) {}

  // Why not, or null. It changes nothing.
  const char* objection(const NewOrder& order) const {
    if (order.instrument < 1 || order.instrument > kInstruments) return "Unknown instrument";
    if (order.quantity <= 0 || order.quantity > limits_.quantity) return "The quantity is outside the limit";
    if (order.price <= 0) return "The price must be above zero";
    const __int128_t value = __int128_t{order.price} * order.quantity;
    if (value > __int128_t{limits_.value} * fix::kOne) return "The value is over the limit";
    const int64_t exposure = exposures_[order.instrument][order.side == 1];
    return exposure + order.quantity > limits_.position ? "The position would be over the limit" : nullptr;
  }

  // An order counts against its side from when it is sent, but makes room on
  // the other only as it is filled.
  void sent(int32_t instrument, bool buys, int64_t quantity) { exposures_.at(instrument)[buys] += quantity; }
  void filled(int32_t instrument, bool buys, int64_t quantity) { sent(instrument, !buys, -quantity); }
  void ended(int32_t instrument, bool buys, int64_t unfilled) { sent(instrument, buys, -unfilled); }

 private:
  Limits limits_;
  std::array<std::array<int64_t, 2>, kInstruments + 1> exposures_{};
};

}  // namespace native
