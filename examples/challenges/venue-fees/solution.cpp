#include <algorithm>
#include <cstdint>
#include <span>

enum class Plan : std::uint8_t { kShare, kCapped, kMinimum };

struct Tariff {
  Plan plan;
  int rate;  // In 1,024ths of an order's value.
  int limit;
};

static int share(int value, int rate) { return (value * rate) >> 10; }

// Each formula gets a loop of its own, with the formula inlined.
template <class Formula>
static int sum(std::span<const int> values, Formula fee) {
  int total = 0;
  for (const int value : values) total += fee(value);
  return total;
}

int total_fees(Tariff t, std::span<const int> values) {
  switch (t.plan) {
    case Plan::kCapped:
      return sum(values, [t](int v) { return std::min(share(v, t.rate), t.limit); });
    case Plan::kMinimum:
      return sum(values, [t](int v) { return std::max(share(v, t.rate), t.limit); });
    default:
      return sum(values, [t](int v) { return share(v, t.rate); });
  }
}
