#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

enum class Plan : std::uint8_t { kShare, kCapped, kMinimum };

struct Tariff {
  Plan plan;
  int rate;  // In 1,024ths of an order's value.
  int limit;
};

static int share(int value, int rate) { return (value * rate) >> 10; }

static std::function<int(int)> formula_for(Tariff t) {
  switch (t.plan) {
    case Plan::kCapped:
      return [t](int value) { return std::min(share(value, t.rate), t.limit); };
    case Plan::kMinimum:
      return [t](int value) { return std::max(share(value, t.rate), t.limit); };
    default:
      return [t](int value) { return share(value, t.rate); };
  }
}

int total_fees(Tariff tariff, std::span<const int> values) {
  const std::function<int(int)> fee = formula_for(tariff);
  int total = 0;
  for (const int value : values) total += fee(value);
  return total;
}
