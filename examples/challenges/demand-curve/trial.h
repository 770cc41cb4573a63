#include <algorithm>
#include <cstdint>
#include <ranges>
#include <vector>

#include "hotpath_trial.h"

static_assert(sizeof(Order) == 128, "Other programs share Order, so it must stay as it is.");

struct Trial {
  std::vector<Order> orders;
  std::vector<int> prices;
  std::vector<int> demand;

  Trial(hotpath::Dice& dice, int size) : orders(size), prices(std::min(2 + size / 4, 200)), demand(prices.size(), -1) {
    const auto any_price = [&] { return size < 100 ? 10'000 * dice.between(1, 10) : dice.between(1, 1'000'000); };
    for (std::uint64_t id = 0; Order& order : orders) {
      order.id = ++id;
      order.price = any_price();
      order.shares = dice.between(1, 1000);
    }
    for (int& price : prices) price = any_price();
  }

  void describe(hotpath::Script& given) const {
    given.put("each order's price", orders | std::views::transform(&Order::price));
    given.put("each order's shares", orders | std::views::transform(&Order::shares));
    given.put("prices", prices);
  }

  void run(hotpath::Script& answer) {
    demand_at(orders, prices, demand.data());
    answer.put("demand", demand);
  }
};
