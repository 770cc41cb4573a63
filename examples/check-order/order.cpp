#include <benchmark/benchmark.h>

#include <random>
#include <vector>

struct Order {
  int size;
  unsigned account;
};

// It stands for a search of a list. It is true for 1 account in 100.
[[gnu::noinline]] bool watched(unsigned account) {
  asm volatile("");  // As if in another file: it might have side effects.
  for (int i = 0; i < 12; ++i) account = (account ^ account >> 15) * 40503;
  return (account >> 8) % 100 == 0;
}

[[gnu::noinline]] int dear_first(const std::vector<Order>& orders) {
  int found = 0;
  for (const Order& order : orders) {
    if (watched(order.account) && order.size >= 1000) ++found;
  }
  return found;
}

[[gnu::noinline]] int cheap_first(const std::vector<Order>& orders) {
  int found = 0;
  for (const Order& order : orders) {
    if (order.size >= 1000 && watched(order.account)) ++found;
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

void DearFirst(benchmark::State& state) { run(state, dear_first); }
BENCHMARK(DearFirst)->Arg(5)->Arg(25)->Arg(50)->Arg(75)->Arg(100);

void CheapFirst(benchmark::State& state) { run(state, cheap_first); }
BENCHMARK(CheapFirst)->Arg(5)->Arg(25)->Arg(50)->Arg(75)->Arg(100);

BENCHMARK_MAIN();
