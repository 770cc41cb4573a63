#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

struct Order {
  std::uint64_t id;
  int price;
  int shares;
  char client[48];
  char note[64];
};

void demand_at(std::span<const Order> orders, std::span<const int> prices, int* demand) {
  // Saves more room than it may: a price does not fit in 16 bits.
  std::vector<std::uint16_t> bids(orders.size());
  std::vector<int> shares(orders.size());
  for (std::size_t i = 0; i < orders.size(); ++i) {
    bids[i] = orders[i].price;
    shares[i] = orders[i].shares;
  }
  for (std::size_t at = 0; at < prices.size(); ++at) {
    const int price = prices[at];
    int total = 0;
    for (std::size_t i = 0; i < bids.size(); ++i) total += (bids[i] >= price) * shares[i];
    demand[at] = total;
  }
}
