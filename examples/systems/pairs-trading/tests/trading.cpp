// The window, the backtest and the test of cointegration.
#include <doctest/doctest.h>

#include "signal_ladder.h"
#include "pairs_backtest.h"
#include "pairs_cointegration.h"

using namespace pairs;

namespace {

double exact_z(Values values) {
  long double mean = 0, squares = 0;
  for (const long double each : values) mean += (each - values.back()) / values.size();
  for (const long double each : values) squares += std::pow(each - values.back() - mean, 2);
  return squares == 0 ? 0 : static_cast<double>(-mean / std::sqrt(squares / values.size()));
}

template <size_t kSize, typename Steps = Ladder<kSize>>
void check_ladder() {
  const std::vector<double> days = spreads();
  const uint64_t expected = signals<typename Steps::Allocating>(days);
  CHECK(signals<typename Steps::Inlined>(days) == expected);
  CHECK(signals<typename Steps::Avx2>(days) == expected);
  CHECK(signals<typename Steps::FixedBuffer>(days) == expected);
  CHECK(signals<typename Steps::Combined>(days) == expected);
  CHECK(signals<typename Steps::Rolling>(days) == expected);
}

}  // namespace

TEST_CASE("the rolling window is right at any size, through jumps, spikes and flat stretches") {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const size_t size = 1 + random() % 70;
    RollingWindow window(size);
    std::vector<double> all;
    double level = 0, noise = 1, worst = 0;
    for (int step = 0; step < 600; ++step) {
      if (random() % 80 == 0) level = std::pow(-10, random() % 10);
      if (random() % 80 == 0) noise = random() % 3 == 0 ? 0 : std::pow(0.1, random() % 6);
      all.push_back(random() % 300 == 0 ? 1e12 : level + noise * std::ldexp(random() >> 32, -32));
      const double error = std::abs(window.add(all.back()) - exact_z(Values(all).last(std::min(size, all.size()))));
      if (!(error <= worst)) worst = error;
    }
    REQUIRE(worst < 1e-7);
  }
}

TEST_CASE("every step of the ladder gives the same signals") {
  check_ladder<7>();
  check_ladder<10>();
  check_ladder<64>();
}

TEST_CASE("a trade earns the move in the spread, less the cost of both legs both ways") {
  // On day 5 the window is 0, 0, 3, and z is the root of 2. On day 6 it is 0, 3, 2.
  const std::vector<double> a = {20, 20, 20, 20, 20, 23, 22, 22}, b(8, 10);
  const Backtest result = backtest(a, b, {.window = 3, .size = 100, .hedge_ratio = 2, .cost_bps = 10});
  const double shares = 100 * std::numbers::sqrt2;
  REQUIRE(result.trades.size() == 1);
  CHECK(result.trades[0].closed == 6);
  CHECK(result.trades[0].shares == doctest::Approx(-shares));
  CHECK(result.balance.back() - kCapital == doctest::Approx(shares * (1 - 0.001 * (43 + 42))));
}

TEST_CASE("without costs, following loses what reverting wins") {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const auto [a, b] = synthetic(300, seed);
    const Backtest revert = backtest(a, b, {}), follow = backtest(a, b, {.direction = Direction::kFollow});
    double profit = 0;
    for (const Trade& trade : revert.trades) profit += trade.profit;
    CHECK(revert.balance.back() - kCapital == doctest::Approx(profit));
    CHECK(follow.balance.back() - kCapital == doctest::Approx(-profit));
  }
}

TEST_CASE("tied prices are found, and about one unrelated pair in twenty") {
  int tied = 0, unrelated = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const auto [a, b] = synthetic(500, seed);
    tied += cointegration(a, b).p < 0.05;
    unrelated += cointegration(synthetic(500, seed + 1000).b, b).p < 0.05;
  }
  CHECK(tied > 190);
  CHECK((unrelated >= 3 && unrelated <= 22));
}

TEST_CASE("what cannot be tested or traded is refused") {
  const auto [a, b] = synthetic(100, 1);
  CHECK_THROWS_WITH(cointegration(a, a), doctest::Contains("same share twice"));
  CHECK_THROWS_WITH(cointegration(a, Column(100, 5.1)), doctest::Contains("never changes"));
  CHECK_THROWS_WITH(cointegration(Column(100, 5.1), b), doctest::Contains("never changes"));
  CHECK_THROWS_WITH(cointegration({1, 2}, {2, 5}), doctest::Contains("needs 30"));
  CHECK_THROWS_WITH(backtest(a, b, {.window = 98}), doctest::Contains("There are 100 days"));
  CHECK_THROWS_WITH(backtest(a, b, {.exit = 2}), doctest::Contains("exit threshold"));
  CHECK_THROWS_WITH(backtest(a, b, {.size = 1e308}), doctest::Contains("The size"));
  CHECK_THROWS_WITH(backtest(a, b, {.hedge_ratio = -1e200}), doctest::Contains("hedge ratio"));
  CHECK_THROWS_WITH(backtest(a, b, {.cost_bps = 1e308}), doctest::Contains("Costs"));
  CHECK_THROWS_WITH(backtest(a, synthetic(101, 1).b, {}), doctest::Contains("differ in length"));
  CHECK_THROWS_WITH(backtest(a, a, {}), doctest::Contains("same share twice"));
  Column shifted = a;
  for (double& price : shifted) price += 100.1;
  CHECK_THROWS_WITH(backtest(shifted, a, {}), doctest::Contains("spread never changes"));
}
