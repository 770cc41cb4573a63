#include <algorithm>
#include <string>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  std::vector<Tariff> tariffs;
  std::vector<int> values;

  Trial(hotpath::Dice& dice, int size) : tariffs(std::clamp(size / 50, 3, 600)), values(size) {
    for (int turn = dice.between(0, 2); Tariff& tariff : tariffs) {
      tariff.plan = static_cast<Plan>(turn++ % 3);
      tariff.rate = dice.between(1, 30);
      tariff.limit = tariff.rate * dice.between(100, 800);
    }
    for (int& value : values) value = dice.between(1, 1'000'000);
  }

  void describe(hotpath::Script& given) const {
    given.put("values", values);
    for (const Tariff& tariff : tariffs) {
      const char* plan = tariff.plan == Plan::kShare ? "kShare" : tariff.plan == Plan::kCapped ? "kCapped" : "kMinimum";
      given.put(std::string("rate and limit of a ") + plan + " tariff", std::vector{tariff.rate, tariff.limit});
    }
  }

  void run(hotpath::Script& answer) const {
    std::vector<int> totals;
    totals.reserve(tariffs.size());
    for (const Tariff& tariff : tariffs) totals.push_back(total_fees(tariff, values));
    answer.put("total for each tariff", totals);
  }
};
