#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <map>
#include <string>

#include "gateway.h"

// A day's work: all of the mathematics is now done beforehand.
double value_from_table(double strike) {
  static const auto table = [] {
    std::array<double, 200> values{};
    for (size_t i = 0; i < values.size(); ++i) values[i] = value_of(i);
    return values;
  }();
  return table.at(size_t(strike));  // Our strikes are whole numbers.
}

[[gnu::noinline]] bool by_copy(const Account& account, const Order& order) {
  const auto limits = account.limits;
  return order.size <= limits.at(order.symbol);
}

// One character's work.
[[gnu::noinline]] bool in_place(const Account& account, const Order& order) {
  const auto& limits = account.limits;
  return order.size <= limits.at(order.symbol);
}

long handle_all(Account& account, auto value, auto allowed) {
  static const std::vector<std::string> messages = make_messages();
  long total = 0;
  for (const std::string& message : messages) {
    const Order order = parse(message);
    const double worth = value(order.strike);
    if (!allowed(account, order)) continue;
    account.positions[order.symbol] += order.size;
    total += std::lround(worth * order.size);
  }
  return total;
}

void run(benchmark::State& state, auto value, auto allowed) {
  Account account = make_account();
  long total = 0;
  for (auto _ : state) {
    total = handle_all(account, value, allowed);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Original(benchmark::State& state) { run(state, value_of, by_copy); }
BENCHMARK(Original);

void NoMaths(benchmark::State& state) { run(state, value_from_table, by_copy); }
BENCHMARK(NoMaths);

void NoCopy(benchmark::State& state) { run(state, value_of, in_place); }
BENCHMARK(NoCopy);

void Both(benchmark::State& state) { run(state, value_from_table, in_place); }
BENCHMARK(Both);

BENCHMARK_MAIN();
