#include <cstddef>
#include <cstdint>
#include <span>

struct Order {
  std::uint64_t id;
  int price;
  int shares;
  char client[48];
  char note[64];
};

void demand_at(std::span<const Order> orders, std::span<const int> prices, int* demand) {
  for (std::size_t at = 0; at < prices.size(); ++at) {
    const int price = prices[at];
    int total = 0;
    for (const Order& order : orders) total += (order.price >= price) * order.shares;
    demand[at] = total;
  }
}
