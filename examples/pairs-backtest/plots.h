#pragma once

#include <hotpath.h>

#include "pairs_backtest.h"

// A program may report only so many points, so a long history is thinned.
inline void plot_days(const hotpath::Plot& plot, const char* name,
                      const std::vector<double>& values, double less = 0) {
  const size_t last = values.size() - 1, step = last / 250 + 1;
  for (size_t day = 0; day < last; day += step) plot.add(name, day, values[day] - less);
  plot.add(name, last, values[last] - less);
}

inline void plot_balance(const char* name, const pairs::Backtest& result) {
  plot_days({"Balance", "Day", "Gain on 1,000,000"}, name, result.balance, pairs::kCapital);
}

inline void plot_signal(const pairs::Backtest& result, const pairs::Rules& rules) {
  const size_t last = result.spread.size() - 1;
  const size_t first = std::max(rules.window, last - std::min<size_t>(last, 80));
  const auto x = [&](size_t day) { return static_cast<double>(day) - last; };
  // Spreads are shown from their mean, as what matters is how they move.
  double mean = 0;
  for (const double spread : result.spread) mean += spread / result.spread.size();
  plot_days({"Spread", "Day", "Spread, from its mean"}, "Spread", result.spread, mean);

  const hotpath::Plot z{"z-score", "Days before the last", "Deviations from the window's mean"};
  const hotpath::Plot trades{"Trades", "Days before the last", "Spread, from its mean"};
  for (size_t day = first; day <= last; ++day) {
    z.add("z", x(day), result.z[day]);
    trades.add("Spread", x(day), result.spread[day] - mean);
  }
  for (const size_t day : {first, last}) {
    z.add("Sell above", x(day), rules.entry);
    z.add("Buy below", x(day), -rules.entry);
  }
  const auto mark = [&](const char* what, size_t day) {
    if (day >= first) trades.mark(what, x(day), result.spread[day] - mean);
  };
  for (const pairs::Trade& trade : result.trades) {
    mark(trade.shares > 0 ? "Buy" : "Sell", trade.opened);
    if (trade.closed) mark("Close", *trade.closed);
  }
}
