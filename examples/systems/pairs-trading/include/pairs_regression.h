// Least squares, by Gram-Schmidt, a column at a time.
#pragma once

#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace pairs {

using Column = std::vector<double>;

inline double dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

class Regression {
 public:
  explicit Regression(Column explained) : residuals_(std::move(explained)) {}

  // Fits one more column, and returns its coefficient in the fit so far. That
  // is NaN for one that the earlier columns already account for.
  double add(Column column) {
    const double before = dot(column, column);
    for (const Column& earlier : directions_) remove(earlier, column);
    const double length = std::sqrt(dot(column, column));
    if (length <= 1e-10 * std::sqrt(before)) return latest_ = NAN;
    for (double& each : column) each /= length;
    latest_ = remove(column, residuals_);
    directions_.push_back(std::move(column));
    return latest_ / length;
  }

  const Column& residuals() const { return residuals_; }
  double unexplained() const { return dot(residuals_, residuals_); }

  // The last column's coefficient, in standard errors.
  double t() const {
    const size_t freedom = residuals_.size() - directions_.size();
    return latest_ / std::sqrt(unexplained() / static_cast<double>(freedom));
  }

 private:
  static double remove(const Column& direction, Column& from) {
    const double along = dot(direction, from);
    for (size_t at = 0; at < from.size(); ++at) from[at] -= along * direction[at];
    return along;
  }

  Column residuals_;
  std::vector<Column> directions_;
  double latest_ = NAN;
};

}  // namespace pairs
