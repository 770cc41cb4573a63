// From two prices to how many shares to trade.
#pragma once

#include "pairs_signal.h"
#include "pairs_window.h"
#include "plain_windows.h"
#include "trade_settings.h"

namespace trade {

class Strategy {
 public:
  static constexpr size_t kWindow = 32;
  static constexpr int32_t kShares = 100;
  static constexpr pairs::Signal kSignal{.entry = 1.5, .exit = 0.5};

  explicit Strategy(const Techniques& on) : allocates_(!on.no_allocation) {}

  // How many of A to buy. Mostly, none.
  int32_t decide(const Tick& tick) {
    const double spread = tick.a - tick.b;
    const int before = signal_.position;
    signal_.update(allocates_ ? fresh_.add(spread) : rolling_.add(spread));
    return (signal_.position - before) * kShares;
  }

 private:
  bool allocates_;
  pairs::Signal signal_ = kSignal;
  pairs::RollingWindow rolling_{kWindow};
  FreshVector<kWindow, TwoPasses<Inline>> fresh_;
};

}  // namespace trade
