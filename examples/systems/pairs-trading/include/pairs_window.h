// How unusual the latest value is, in the same time for a window of any size.
#pragma once

#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <vector>

namespace pairs {

class RollingWindow {
 public:
  // Puts it in, in place of the oldest, and returns its z-score: how many
  // deviations it is above the mean. If all are equal, that is 0.
  double add(double value) {
    const double in = value - origin_;
    const double out = count_ < size_ ? 0 : values_[next_] - origin_;
    values_[next_] = value;
    next_ = next_ + 1 == size_ ? 0 : next_ + 1;
    count_ += count_ < size_;
    sum_ += in - out;
    squares_ += (in - out) * (in + out);
    // Each step loses a last digit of `squares_`. Once the losses could
    // show in the variance, start afresh.
    handled_ += squares_;
    const auto n = static_cast<double>(static_cast<ptrdiff_t>(count_));
    if (scatter(n) < kLeastShare * n * handled_) [[unlikely]] recentre(value);
    const double above = n * (value - origin_) - sum_;
    return scatter(n) > 0 ? above / std::sqrt(scatter(n)) : 0;
  }

  explicit RollingWindow(size_t size) : values_(size), size_(size) {
    if (size == 0) throw std::invalid_argument("a window cannot be empty");
  }

 private:
  // Of a double's 16 digits, this leaves the variance about 10.
  static constexpr double kLeastShare = 1e-6;

  // The variance, times n squared.
  double scatter(double n) const { return n * squares_ - sum_ * sum_; }

  // Distances from one of the values are small, and so exact or nearly.
  void recentre(double origin) {
    origin_ = origin;
    sum_ = squares_ = 0;
    for (size_t at = 0; at < count_; ++at) {
      sum_ += values_[at] - origin;
      squares_ += (values_[at] - origin) * (values_[at] - origin);
    }
    handled_ = squares_;
  }

  std::vector<double> values_;
  size_t size_, count_ = 0, next_ = 0;
  double origin_ = 0, sum_ = 0, squares_ = 0, handled_ = 0;
};

}  // namespace pairs
