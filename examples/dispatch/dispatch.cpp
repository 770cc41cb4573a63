#include <benchmark/benchmark.h>

#include <variant>
#include <vector>

constexpr int kOrders = 1000;

struct Fee {
  virtual ~Fee() = default;
  virtual int on(int price) const = 0;
};
struct Maker : Fee {
  int on(int price) const override { return price >> 4; }
};
struct Taker : Fee {
  int on(int price) const override { return (price >> 3) + 1; }
};

[[gnu::noinline]] int fees_virtual(const Fee& fee, const int* prices) {
  int total = 0;
  for (int i = 0; i < kOrders; ++i) total += fee.on(prices[i]);
  return total;
}

// CRTP: the base class is told which class derives from it.
template <class Derived>
struct StaticFee {
  int on(int price) const {
    return static_cast<const Derived*>(this)->charge(price);
  }

 private:
  StaticFee() = default;
  friend Derived;
};
struct StaticMaker : StaticFee<StaticMaker> {
  int charge(int price) const { return price >> 4; }
};
struct StaticTaker : StaticFee<StaticTaker> {
  int charge(int price) const { return (price >> 3) + 1; }
};

template <class Derived>
[[gnu::noinline]] int fees_crtp(const StaticFee<Derived>& fee,
                                const int* prices) {
  int total = 0;
  for (int i = 0; i < kOrders; ++i) total += fee.on(prices[i]);
  return total;
}

using AnyFee = std::variant<StaticMaker, StaticTaker>;

// It asks which type once, outside the loop.
[[gnu::noinline]] int fees_variant(const AnyFee& any, const int* prices) {
  return std::visit([&](auto& fee) { return fees_crtp(fee, prices); }, any);
}

template <class Chosen, class Sum>
void run(benchmark::State& state, Chosen chosen, Sum sum) {
  std::vector<int> prices(kOrders);
  for (int i = 0; i < kOrders; ++i) prices[i] = 1000 + i;
  Chosen* fee = &chosen;
  int total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(fee);  // As if it were chosen at run time.
    total = sum(*fee, prices.data());
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Virtual(benchmark::State& state) { run(state, Taker(), fees_virtual); }
BENCHMARK(Virtual);

void Crtp(benchmark::State& state) {
  run(state, StaticTaker(), fees_crtp<StaticTaker>);
}
BENCHMARK(Crtp);

void Variant(benchmark::State& state) {
  run(state, AnyFee(StaticTaker()), fees_variant);
}
BENCHMARK(Variant);

BENCHMARK_MAIN();
