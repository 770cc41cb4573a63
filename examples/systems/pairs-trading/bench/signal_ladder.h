// Bilokon and Gunduz's steps, and then ours.
#pragma once

#include <immintrin.h>

#include <cstdint>

#include "pairs_signal.h"
#include "pairs_synthetic.h"
#include "pairs_window.h"
#include "plain_windows.h"

// One pass, four values at a time, for the sum and the sum of squares.
struct Vectorised {
  [[gnu::always_inline]] static double z(Values values, double latest) {
    __m256d sums = _mm256_setzero_pd(), squares = sums;
    size_t at = 0;
    for (; at + 4 <= values.size(); at += 4) {
      const __m256d four = _mm256_loadu_pd(&values[at]);
      sums += four;
      squares += four * four;
    }
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    double square = (squares[0] + squares[2]) + (squares[1] + squares[3]);
    for (const double each : values.subspan(at)) {
      sum += each;
      square += each * each;
    }
    const double mean = sum / values.size();
    const double variance = square / values.size() - mean * mean;  // Risky.
    return variance > 0 ? (latest - mean) / std::sqrt(variance) : 0;
  }
};

template <size_t kSize>
struct Ladder {
  using Allocating = FreshVector<kSize, TwoPasses<Called>>;
  using Inlined = FreshVector<kSize, TwoPasses<Inline>>;
  using Avx2 = FreshVector<kSize, Vectorised>;
  using FixedBuffer = FixedArray<kSize, TwoPasses<Called>>;
  using Combined = FixedArray<kSize, Vectorised>;
  struct Rolling : pairs::RollingWindow {
    Rolling() : RollingWindow(kSize) {}
  };
};

// Five years of days, as in the paper. The prices are synthetic.
inline std::vector<double> spreads() {
  const auto [a, b] = pairs::synthetic(1260, 1);
  std::vector<double> all(a.size());
  for (size_t day = 0; day < a.size(); ++day) all[day] = a[day] - b[day];
  return all;
}

// Returns a checksum of every day's position.
template <typename Window>
[[gnu::noinline]] uint64_t signals(Values spreads) {
  Window window;
  pairs::Signal signal;
  uint64_t positions = 0;
  // With two values, z is 1 or -1: exactly on the threshold.
  for (const double spread : spreads.first(2)) window.add(spread);
  for (const double spread : spreads.subspan(2)) {
    signal.update(window.add(spread));
    positions = positions * 3 + (signal.position + 1);
  }
  return positions;
}
