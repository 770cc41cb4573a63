// Engle and Granger's test: fit Y to X, and ask whether what is left keeps
// coming back to zero. The choices are those of statsmodels' `coint`.
#pragma once

#include <algorithm>
#include <numbers>
#include <stdexcept>
#include <string>

#include "pairs_regression.h"

namespace pairs {

struct Cointegration {
  double t;
  double p;  // How often two unrelated wanderers would look this well tied.
  size_t lags;
  double hedge_ratio;
};

// MacKinnon's (1994) approximation, for two series and a constant.
inline double p_value(double t) {
  if (t > 0.92) return 1;
  if (t < -18.86) return 0;
  const double z = t <= -2.62
      ? 2.92 + t * (1.5012 + t * 0.039796)
      : 2.1945 + t * (0.64695 + t * (-0.29198 + t * -0.042377));
  return std::erfc(-z / std::numbers::sqrt2) / 2;
}

// The columns of an augmented Dickey-Fuller regression, from a first day on.
struct Lagged {
  const Column* values;
  size_t first;

  Column level() const { return {values->begin() + first - 1, values->end() - 1}; }
  Column change(size_t lag) const {
    Column column;
    for (size_t day = first - lag; day < values->size() - lag; ++day) {
      column.push_back((*values)[day] - (*values)[day - 1]);
    }
    return column;
  }
};

// By Akaike's criterion, with every candidate fitted to the same days.
inline size_t best_lags(const Column& values) {
  const auto usual = static_cast<size_t>(
      std::ceil(12 * std::pow(static_cast<double>(values.size()) / 100, 0.25)));
  const size_t most = std::min(usual, values.size() / 2 - 1);
  const Lagged lagged{&values, most + 1};
  const auto days = static_cast<double>(values.size() - lagged.first);
  Regression fit(lagged.change(0));
  std::vector<double> criteria;
  for (size_t lags = 0; lags <= most; ++lags) {
    fit.add(lags == 0 ? lagged.level() : lagged.change(lags));
    criteria.push_back(days * std::log(fit.unexplained()) + 2.0 * lags);
  }
  return std::ranges::min_element(criteria) - criteria.begin();
}

inline Cointegration cointegration(const Column& y, const Column& x) {
  using Refusal = std::invalid_argument;
  if (y.size() != x.size()) throw Refusal("The series differ in length.");
  if (y.size() < 30) {
    throw Refusal("There are " + std::to_string(y.size()) +
                  " days, and the test needs 30.");
  }
  Regression line(y);
  line.add(Column(y.size(), 1));
  const double variation = line.unexplained();
  const double hedge_ratio = line.add(x);
  if (std::isnan(hedge_ratio) || variation <= 1e-20 * dot(y, y)) {
    throw Refusal("One of the prices never changes.");
  }
  if (line.unexplained() < 1.5e-6 * variation) {
    throw Refusal("One price is a multiple of the other, plus a constant. "
                  "Is it the same share twice?");
  }
  const size_t lags = best_lags(line.residuals());
  const Lagged lagged{&line.residuals(), lags + 1};
  Regression fit(lagged.change(0));
  for (size_t lag = 1; lag <= lags; ++lag) fit.add(lagged.change(lag));
  fit.add(lagged.level());
  if (!std::isfinite(fit.t())) throw Refusal("The prices repeat too exactly to test.");
  return {fit.t(), p_value(fit.t()), lags, hedge_ratio};
}

}  // namespace pairs
