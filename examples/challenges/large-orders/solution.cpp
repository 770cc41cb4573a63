#include <span>

int large_orders(std::span<const int> shares, int limit, int* found) {
  int count = 0;
  for (int at = 0; at < static_cast<int>(shares.size()); ++at) {
    found[count] = at;
    count += shares[at] >= limit;  // A small order's slot is used again.
  }
  return count;
}
