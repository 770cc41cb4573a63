// What the signal would have earned, filled at each day's price.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "pairs_signal.h"
#include "pairs_window.h"

namespace pairs {

// The defaults are Bilokon and Gunduz's.
struct Rules {
  Direction direction = Direction::kRevert;
  size_t window = 10;
  double entry = 1, exit = 0.8;
  double size = 1000;      // Shares of A, for each unit of z-score.
  double hedge_ratio = 1;  // Shares of B, for each of A.
  double cost_bps = 0;     // Hundredths of a percent of all that is traded.
};

inline constexpr double kCapital = 1'000'000;

struct Trade {
  size_t opened;
  std::optional<size_t> closed;
  double shares;  // Of A. Below zero, they were sold.
  double profit;  // After costs. For an open trade, at the last prices.
};

struct Backtest {
  std::vector<double> spread, z, balance;  // By day. z starts as NaN.
  std::vector<Trade> trades;

  size_t closed_trades() const {
    return trades.size() - (!trades.empty() && !trades.back().closed);
  }

  // Mean daily return over its deviation, from the first z-score on, for a year
  // of 252 days with no interest. NaN if the balance never moved, or ran out.
  double sharpe() const {
    std::vector<double> returns;
    for (size_t day = 1; day < balance.size(); ++day) {
      if (std::isnan(z[day - 1])) continue;
      if (balance[day - 1] <= 0) return NAN;
      returns.push_back(balance[day] / balance[day - 1] - 1);
    }
    const auto n = static_cast<double>(returns.size());
    double mean = 0, squares = 0;
    for (const double each : returns) mean += each / n;
    for (const double each : returns) squares += (each - mean) * (each - mean);
    return mean / std::sqrt(squares / (n - 1)) * std::sqrt(252);
  }
};

inline void check(const Rules& rules, size_t days) {
  const auto need = [](bool holds, const std::string& what) {
    if (!holds) throw std::invalid_argument(what);
  };
  need(rules.window >= 3, "The window must be at least 3 days.");
  need(rules.exit >= 0 && rules.exit <= rules.entry,
       "The exit threshold must be from 0 to the entry threshold.");
  // Within these limits, no product or square can overflow.
  need(rules.size > 0 && rules.size <= 1e15,
       "The size must be above 0, and up to 1e15.");
  need(std::abs(rules.hedge_ratio) <= 1e15,
       "The hedge ratio must be from -1e15 to 1e15.");
  need(rules.cost_bps >= 0 && rules.cost_bps <= 10'000,
       "Costs must be from 0 to 10000, which is all that is traded.");
  need(days > 2 && days - 2 > rules.window,
       "There are " + std::to_string(days) + " days, and a window of " +
           std::to_string(rules.window) + " needs three more than its size.");
}

// A z-score has no scale, so it would make trades out of rounding errors alone.
inline void check_spread(const std::vector<double>& spread,
                         const std::vector<double>& a) {
  const auto [lowest, highest] = std::ranges::minmax(spread);
  if (highest - lowest <= 1e-12 * std::abs(std::ranges::max(a))) {
    throw std::invalid_argument(
        "The spread never changes. Is it the same share twice?");
  }
}

// As in the paper, the first window's worth of days is not used, and trading
// starts on the third day after.
inline Backtest backtest(const std::vector<double>& a,
                         const std::vector<double>& b, const Rules& rules) {
  if (a.size() != b.size()) {
    throw std::invalid_argument("The series differ in length.");
  }
  check(rules, a.size());
  RollingWindow window(rules.window);
  Signal signal{rules.entry, rules.exit, rules.direction};
  Backtest result;
  double balance = kCapital;
  for (size_t day = 0; day < a.size(); ++day) {
    const double hedge = rules.hedge_ratio * b[day];
    const double spread = a[day] - hedge;
    const auto earn = [&](double amount) {
      result.trades.back().profit += amount;
      balance += amount;
    };
    if (signal.position != 0) {
      earn(result.trades.back().shares * (spread - result.spread.back()));
    }
    const double z = day < rules.window ? NAN : window.add(spread);
    if (day >= rules.window + 2 && signal.update(z)) {
      const double shares = signal.position * rules.size * std::abs(z);
      if (signal.position == 0) {
        result.trades.back().closed = day;
      } else {
        result.trades.push_back({day, std::nullopt, shares, 0});
      }
      const double traded = std::abs(result.trades.back().shares) *
                            (std::abs(a[day]) + std::abs(hedge));
      earn(-traded * rules.cost_bps / 10'000);
    }
    result.spread.push_back(spread);
    result.z.push_back(z);
    result.balance.push_back(balance);
  }
  check_spread(result.spread, a);
  return result;
}

}  // namespace pairs
