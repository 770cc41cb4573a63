// The plain way to a z-score: two passes over the window.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

using Values = std::span<const double>;

struct Inline {
  static double mean(Values values) {
    double sum = 0;
    for (const double each : values) sum += each;
    return sum / values.size();
  }
  static double deviation(Values values, double mean) {
    double sum = 0;
    for (const double each : values) sum += (each - mean) * (each - mean);
    return std::sqrt(sum / values.size());
  }
};

// Left alone, the optimiser would inline these too.
struct Called {
  [[gnu::noinline]] static double mean(Values values) {
    return Inline::mean(values);
  }
  [[gnu::noinline]] static double deviation(Values values, double mean) {
    return Inline::deviation(values, mean);
  }
};

template <typename Passes>
struct TwoPasses {
  static double z(Values values, double latest) {
    const double mean = Passes::mean(values);
    const double deviation = Passes::deviation(values, mean);
    return deviation > 0 ? (latest - mean) / deviation : 0;
  }
};

// A new vector for each day's window.
template <size_t kSize, typename Score>
class FreshVector {
 public:
  double add(double value) {
    const size_t kept = std::min(values_.size(), kSize - 1);
    std::vector<double> next(kept + 1);
    std::copy(values_.end() - kept, values_.end(), next.begin());
    next.back() = value;
    values_ = std::move(next);
    return Score::z(values_, value);
  }

 private:
  std::vector<double> values_;
};

// One array, in which the newest takes the place of the oldest.
template <size_t kSize, typename Score>
class FixedArray {
 public:
  double add(double value) {
    values_[next_] = value;
    next_ = next_ + 1 == kSize ? 0 : next_ + 1;
    if (count_ == kSize) return Score::z(values_, value);
    return Score::z(Values(values_).first(++count_), value);
  }

 private:
  std::array<double, kSize> values_{};
  size_t next_ = 0, count_ = 0;
};
