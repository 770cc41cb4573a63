#include <benchmark/benchmark.h>

#include <random>
#include <vector>

struct Order {
  int size;
  unsigned account;
};

[[gnu::noinline]] int logical(const std::vector<Order>& orders) {
  int found = 0;
  for (const Order& order : orders) {
    found += order.size >= 1000 && order.account < 1'000'000'000;
  }
  return found;
}

[[gnu::noinline]] int bitwise(const std::vector<Order>& orders) {
  int found = 0;
  for (const Order& order : orders) {
    found += (order.size >= 1000) & (order.account < 1'000'000'000);
  }
  return found;
}

// 50,000 orders in random order, `percent` of them large.
std::vector<Order> orders_with(long percent) {
  std::vector<Order> orders;
  std::mt19937 random(42);
  while (orders.size() < 50'000) {
    const bool large = long(random() % 100) < percent;
    orders.push_back({large ? 5000 : 50, unsigned(random())});
  }
  return orders;
}

void run(benchmark::State& state, int (*count)(const std::vector<Order>&)) {
  const std::vector<Order> orders = orders_with(state.range(0));
  int found = 0;
  for (auto _ : state) {
    found = count(orders);
    benchmark::DoNotOptimize(found);
  }
  state.counters["checksum"] = found;
}

void Logical(benchmark::State& state) { run(state, logical); }
BENCHMARK(Logical)->Arg(0)->Arg(25)->Arg(50)->Arg(75)->Arg(100);

void Bitwise(benchmark::State& state) { run(state, bitwise); }
BENCHMARK(Bitwise)->Arg(0)->Arg(25)->Arg(50)->Arg(75)->Arg(100);

BENCHMARK_MAIN();
