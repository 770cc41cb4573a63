#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  std::vector<int> shares;
  std::vector<int> found;
  int limit;

  Trial(hotpath::Dice& dice, int size) : shares(size), found(size), limit(100 * dice.between(5, 7)) {
    for (int& each : shares) each = 100 * dice.between(1, 10);
  }

  void describe(hotpath::Script& given) const {
    given.put("shares", shares);
    given.put("limit", limit);
  }

  void run(hotpath::Script& answer) {
    const int count = large_orders(shares, limit, found.data());
    answer.put("count", count);
    answer.put("found", std::span(found).first(std::clamp<std::size_t>(count, 0, found.size())));
  }
};
