#include <benchmark/benchmark.h>

#include <functional>
#include <vector>

struct Order {
  int price;
  int size;
};

constexpr auto priced = [](const Order& o) { return o.price > 0; };
constexpr auto sized = [](const Order& o) { return o.size > 0; };
constexpr auto small = [](const Order& o) { return o.size < 990; };
constexpr auto round_lot = [](const Order& o) { return o.size % 2 == 0; };

using Checks = std::vector<std::function<bool(const Order&)>>;

bool passes_list(const Order& order, const Checks& checks) {
  for (const auto& check : checks) {
    if (!check(order)) return false;
  }
  return true;
}

template <class... Check>  // Any number of types, each its own.
bool passes_pack(const Order& order, Check... check) {
  return (check(order) && ...);  // A fold: one term for each.
}

[[gnu::noinline]] int count_list(const std::vector<Order>& orders) {
  static const Checks checks = {priced, sized, small, round_lot};
  int passed = 0;
  for (const Order& order : orders) passed += passes_list(order, checks);
  return passed;
}

[[gnu::noinline]] int count_pack(const std::vector<Order>& orders) {
  int passed = 0;
  for (const Order& order : orders) {
    passed += passes_pack(order, priced, sized, small, round_lot);
  }
  return passed;
}

void run(benchmark::State& state, int (*count)(const std::vector<Order>&)) {
  std::vector<Order> orders(1000);
  for (int i = 0; i < 1000; ++i) orders[i] = {100 + i, 2 * (i / 2)};
  int passed = 0;
  for (auto _ : state) {
    passed = count(orders);
    benchmark::DoNotOptimize(passed);
  }
  state.counters["checksum"] = passed;
}

void List(benchmark::State& state) { run(state, count_list); }
BENCHMARK(List);

void Pack(benchmark::State& state) { run(state, count_pack); }
BENCHMARK(Pack);

BENCHMARK_MAIN();
