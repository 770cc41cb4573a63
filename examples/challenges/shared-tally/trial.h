#include <algorithm>
#include <ranges>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  std::vector<Trade> first;
  std::vector<Trade> second;

  Trial(hotpath::Dice& dice, int size) : first(size / 2), second(size - size / 2) {
    const int last_venue = std::min(15, size / 4);
    for (std::vector<Trade>* feed : {&first, &second}) {
      for (Trade& trade : *feed) {
        trade.venue = dice.between(0, last_venue);
        trade.shares = dice.between(1, size < 100 ? 99 : 65'535);
      }
    }
  }

  void describe(hotpath::Script& given) const {
    given.put("venues in first", first | std::views::transform(&Trade::venue));
    given.put("shares in first", first | std::views::transform(&Trade::shares));
    given.put("venues in second", second | std::views::transform(&Trade::venue));
    given.put("shares in second", second | std::views::transform(&Trade::shares));
  }

  void run(hotpath::Script& answer) const {
    const Tallies tallies = tally(first, second);
    answer.put("shares", tallies | std::views::transform(&Tally::shares));
    answer.put("trades", tallies | std::views::transform(&Tally::trades));
    answer.put("largest", tallies | std::views::transform(&Tally::largest));
  }
};
