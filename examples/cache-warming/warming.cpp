#include <hotpath.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include "desk.h"

struct alignas(64) Wire {     // It stands in for the network card.
  std::array<long, 2> orders;  // [1] is sent. [0] is only scratch space.
  std::array<long, 2> counts;
};

// A dummy takes the very same path. `real` picks a place, not a branch.
[[gnu::noinline]] void place(const Stock& stock, long size, bool real,
                             Wire& wire) {
  for (const Rule* rule = stock.rules; rule; rule = rule->next) {
    size = std::min(size, rule->most);
  }
  wire.orders[real] += stock.symbol * 1000 + size;
  wire.counts[real] += 1;
}

enum Warming : char { kNone, kWrongData, kRightData };

// Returns how long the real order took.
int64_t one_order(const Desk& desk, int id, Warming warming, Wire& wire) {
  evict(&desk, sizeof desk);
  const Stock& stock = desk.stocks[id];
  static const Desk test_desk;  // Made-up stocks, with rules of their own.
  if (warming == kWrongData) place(test_desk.stocks[id], 1, false, wire);
  if (warming == kRightData) place(stock, 1, false, wire);
  _mm_lfence();

  const int64_t start = hotpath::now();
  place(stock, 100 + id, true, wire);
  _mm_lfence();
  return hotpath::now() - start;
}

constexpr int kTurns = 20;
constexpr int kOrders = 201;

void take_turn(const std::string& name, Warming warming,
               hotpath::Latency& latency) {
  static const Desk desk;
  Wire wire{};
  std::array<int64_t, kOrders> times{};
  for (int i = 0; i < kOrders; ++i) {
    times[i] = one_order(desk, i % kStocks, warming, wire);
    latency.record(times[i]);
  }
  if (wire.counts[1] != kOrders) {
    std::printf("%s: %ld dummy orders were sent!\n", name.c_str(),
                wire.counts[1] - kOrders);
    std::exit(1);
  }
  std::ranges::sort(times);
  hotpath::time(name, times[kOrders / 2]);
  hotpath::checksum(name, wire.orders[1]);  // All that was really sent.
}

int main() {
  hotpath::Latency cold("Cold"), wrong("WrongData"), warmed("Warmed");
  for (int turn = 0; turn < kTurns; ++turn) {
    take_turn("Cold", kNone, cold);
    take_turn("WrongData", kWrongData, wrong);
    take_turn("Warmed", kRightData, warmed);
  }
  for (auto* latency : {&cold, &wrong, &warmed}) latency->report();
}
