// When to be in a trade, and which way round.
#pragma once

#include <cmath>
#include <cstdint>

namespace pairs {

enum class Direction : int8_t {
  kFollow = 1,   // Buy the spread when it is high: it will go on.
  kRevert = -1,  // Sell it when it is high: it will come back.
};

struct Signal {
  double entry = 1;   // Open a trade beyond this z-score,
  double exit = 0.8;  // and close it inside this one.
  Direction direction = Direction::kRevert;
  int position = 0;  // 1 has bought A and sold B. -1 is the reverse.

  // Returns whether the position has changed.
  bool update(double z) {
    const int before = position;
    if (position == 0) {
      position = ((z > entry) - (z < -entry)) * static_cast<int>(direction);
    } else if (std::abs(z) < exit) {
      position = 0;
    }
    return position != before;
  }
};

}  // namespace pairs
