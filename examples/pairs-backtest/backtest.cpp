#include "pairs_cointegration.h"
#include "pairs_prices.h"
#include "plots.h"

const pairs::Rules kRules = {
    .window = 10,      // Days in the mean and the deviation.
    .entry = 1,        // Open a trade beyond this z-score,
    .exit = 0.8,       // and close it inside this one.
    .size = 1000,      // Shares of A, for each unit of z.
    .hedge_ratio = 1,  // Shares of B, for each of A.
    .cost_bps = 0,     // 1 is 0.01% of all that is traded.
};

void run(const char* name, pairs::Direction direction,
         const pairs::Pair& pair) {
  pairs::Rules rules = kRules;
  rules.direction = direction;
  const pairs::Backtest result = pairs::backtest(pair.a, pair.b, rules);
  std::printf("%s: ends at %.2f after %zu trades, Sharpe ratio %.3f\n", name,
              result.balance.back(), result.closed_trades(), result.sharpe());
  plot_balance(name, result);
  if (direction == pairs::Direction::kRevert) plot_signal(result, rules);
}

int main() try {
  const pairs::History a = pairs::read_history("/data/a.csv");
  const pairs::Pair pair = pairs::align(a, pairs::read_history("/data/b.csv"));
  std::printf("%zu days from %s, and %zu left out for want of a price\n",
              pair.a.size(), pairs::iso(pair.dates[0]).c_str(), pair.left_out);
  run("Revert", pairs::Direction::kRevert, pair);
  run("Follow", pairs::Direction::kFollow, pair);
  const auto [t, p, lags, hedge_ratio] = pairs::cointegration(pair.a, pair.b);
  std::printf("Cointegration of A on B: t = %.4f, p = %.4f, hedge ratio %.3f\n",
              t, p, hedge_ratio);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
