#include <benchmark/benchmark.h>

#include <random>
#include <vector>

struct Order {
  int price, size, account, symbol;
};

[[gnu::noinline]] void refuse(int fault, long& refused) {
  refused += fault + 1;
}

[[gnu::noinline]] long check_chain(const std::vector<Order>& orders) {
  long refused = 0;
  for (const Order& order : orders) {
    if (order.price <= 0) refuse(0, refused);
    else if (order.size <= 0) refuse(1, refused);
    else if (order.account <= 0) refuse(2, refused);
    else if (order.symbol <= 0) refuse(3, refused);
  }
  return refused;
}

[[gnu::noinline]] long check_flags(const std::vector<Order>& orders) {
  long refused = 0;
  for (const Order& order : orders) {
    // The flags have to be worked out for every order.
    const int faults = (order.price <= 0) | (order.size <= 0) << 1 |
                       (order.account <= 0) << 2 | (order.symbol <= 0) << 3;
    if (faults != 0) refuse(__builtin_ctz(faults), refused);
  }
  return refused;
}

// 50,000 orders, `percent` of them with one fault, chosen at random.
std::vector<Order> orders_with(long percent) {
  std::vector<Order> orders;
  std::mt19937 random(42);
  while (orders.size() < 50'000) {
    const long fault = long(random() % 100) < percent ? long(random() % 4) : -1;
    orders.push_back({fault != 0, fault != 1, fault != 2, fault != 3});
  }
  return orders;
}

void run(benchmark::State& state, long (*check)(const std::vector<Order>&)) {
  const std::vector<Order> orders = orders_with(state.range(0));
  long refused = 0;
  for (auto _ : state) {
    refused = check(orders);
    benchmark::DoNotOptimize(refused);
  }
  state.counters["checksum"] = refused;
}

void Chain(benchmark::State& state) { run(state, check_chain); }
BENCHMARK(Chain)->Arg(0)->Arg(10)->Arg(50)->Arg(100);

void Flags(benchmark::State& state) { run(state, check_flags); }
BENCHMARK(Flags)->Arg(0)->Arg(10)->Arg(50)->Arg(100);

BENCHMARK_MAIN();
