#include <span>

int large_orders(std::span<const int> shares, int limit, int* found) {
  int count = 0;
  for (int at = 0; at < static_cast<int>(shares.size()); ++at) {
    if (shares[at] >= limit) {
      found[count] = at;
      ++count;
    }
  }
  return count;
}
