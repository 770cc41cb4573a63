// Two made-up prices that are tied together. They are no real share's.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace pairs {

struct Synthetic {
  std::vector<double> a, b;
};

// B wanders. A is 40 above it, give or take a gap that shrinks by a tenth each
// day. A seed gives the same prices with any compiler.
inline Synthetic synthetic(size_t days, uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto shock = [&] {  // Nearly normal, with a deviation of 1.
    double sum = -6;
    for (int each = 0; each < 12; ++each) sum += std::ldexp(random() >> 32, -32);
    return sum;
  };
  const auto in_cents = [](double price) { return std::round(price * 100) / 100; };
  Synthetic prices;
  double level = 100, gap = 0;
  for (size_t day = 0; day < days; ++day) {
    level = 20 + std::abs(level + shock() - 20);  // It bounces off 20.
    gap = 0.9 * gap + 0.5 * shock();
    prices.a.push_back(in_cents(level + 40 + gap));
    prices.b.push_back(in_cents(level));
  }
  return prices;
}

}  // namespace pairs
