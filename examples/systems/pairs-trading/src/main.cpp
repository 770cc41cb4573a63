#include <cinttypes>

#include "arguments.h"
#include "backtest_json.h"
#include "pairs_cointegration.h"
#include "pairs_synthetic.h"

namespace {

constexpr const char* kUsage = R"(Usage:
  cointegration Y.csv X.csv [--json]
  backtest A.csv B.csv [--direction revert|follow] [--window 10] [--entry 1] [--exit 0.8]
                       [--size 1000] [--hedge-ratio 1] [--cost-bps 0] [--json]
  generate a|b [--days 500] [--seed 1]
)";

pairs::Pair read_pair(const Arguments& arguments) {
  arguments.finish();
  const pairs::History first = pairs::read_history(arguments.words[1]);
  pairs::Pair pair = pairs::align(first, pairs::read_history(arguments.words[2]));
  if (pair.left_out > 0) std::fprintf(stderr, "Dates left out, as a price is missing: %zu\n", pair.left_out);
  return pair;
}

void cointegration(const Arguments& arguments) {
  const pairs::Pair pair = read_pair(arguments);
  const auto [t, p, lags, hedge_ratio] = pairs::cointegration(pair.a, pair.b);
  if (arguments.json) {
    std::printf(R"({"t":%s,"p":%s,"lags":%zu,"hedgeRatio":%s,"days":%zu,"leftOut":%zu})" "\n", json(t).c_str(),
                json(p).c_str(), lags, json(hedge_ratio).c_str(), pair.a.size(), pair.left_out);
  } else {
    std::printf("t = %.4f, p = %.4f, with %zu lags over %zu days. The hedge ratio is %.4f.\n", t, p, lags,
                pair.a.size(), hedge_ratio);
  }
}

void backtest(Arguments& arguments) {
  const std::string direction = arguments.text("--direction", "revert");
  if (direction != "revert" && direction != "follow") throw UsageError("--direction is revert or follow.");
  pairs::Rules rules;
  rules.direction = direction == "follow" ? pairs::Direction::kFollow : pairs::Direction::kRevert;
  rules.window = arguments.number("--window", rules.window);
  rules.entry = arguments.number("--entry", rules.entry);
  rules.exit = arguments.number("--exit", rules.exit);
  rules.size = arguments.number("--size", rules.size);
  rules.hedge_ratio = arguments.number("--hedge-ratio", rules.hedge_ratio);
  rules.cost_bps = arguments.number("--cost-bps", rules.cost_bps);
  const pairs::Pair pair = read_pair(arguments);
  const pairs::Backtest result = pairs::backtest(pair.a, pair.b, rules);
  if (arguments.json) {
    std::puts(json(pair, result).c_str());
    return;
  }
  std::printf("The balance ends at %.2f, after %zu closed trades.\n", result.balance.back(), result.closed_trades());
  if (std::isfinite(result.sharpe())) std::printf("The Sharpe ratio is %.3f.\n", result.sharpe());
}

void generate(Arguments& arguments) {
  using namespace std::chrono;
  const auto count = arguments.number<size_t>("--days", 500);
  const auto seed = arguments.number<uint64_t>("--seed", 1);
  arguments.finish();
  if (count < 1 || count > 100'000) throw UsageError("--days may be from 1 to 100000.");
  const pairs::Synthetic prices = pairs::synthetic(count, seed);
  std::printf("Synthetic prices from seed %" PRIu64 ": no real share\nDate,Close\n", seed);
  sys_days date = 2024y / January / 1;
  for (const double price : arguments.words[1] == "a" ? prices.a : prices.b) {
    std::printf("%s,%.2f\n", pairs::iso(date).c_str(), price);
    date += days(weekday(date) == Friday ? 3 : 1);
  }
}

}  // namespace

int main(int count, char** given) try {
  Arguments arguments(count, given);
  const std::vector<std::string>& words = arguments.words;
  if (words.size() == 3 && words[0] == "cointegration") {
    cointegration(arguments);
  } else if (words.size() == 3 && words[0] == "backtest") {
    backtest(arguments);
  } else if (words.size() == 2 && words[0] == "generate" && (words[1] == "a" || words[1] == "b")) {
    generate(arguments);
  } else {
    throw UsageError("Give a command, and its files.");
  }
} catch (const UsageError& error) {
  std::fprintf(stderr, "%s\n%s", error.what(), kUsage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
