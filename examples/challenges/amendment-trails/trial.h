#include <algorithm>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  std::vector<int> replaces;
  std::vector<int> orders;

  Trial(hotpath::Dice& dice, int size) : replaces(size), orders(size <= 1000 ? (size + 1) / 2 : size / 500) {
    const int longest_hop = std::max(3, size / 20);
    for (int order = 0; order < size; ++order) {
      const int earlier = order - dice.between(1, longest_hop);
      replaces[order] = earlier < 0 ? order : earlier;
    }
    for (int& order : orders) order = dice.between(size <= 1000 ? 0 : size / 4 * 3, size - 1);
  }

  void describe(hotpath::Script& given) const {
    given.put("replaces", replaces);
    given.put("orders", orders);
  }

  void run(hotpath::Script& answer) {
    trace_back(replaces, orders);
    answer.put("orders", orders);
  }
};
