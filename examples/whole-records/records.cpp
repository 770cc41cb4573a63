#include <benchmark/benchmark.h>

#include <array>
#include <random>
#include <vector>

constexpr int kCount = 1 << 20;
constexpr int kFields = 8;

struct alignas(64) Order {
  std::array<long, kFields> fields;
};
using Columns = std::array<std::vector<long>, kFields>;

// Each reads every field of one order, which says where the next is.
[[gnu::noinline]] long from_structs(const Order* orders, long at) {
  long sum = 0;
  for (const long field : orders[at].fields) sum += field;
  return sum % kCount;
}

[[gnu::noinline]] long from_columns(const Columns& columns, long at) {
  long sum = 0;
  for (const auto& column : columns) sum += column[at];
  return sum % kCount;
}

struct Book {
  std::vector<Order> structs = std::vector<Order>(kCount);
  Columns columns;

  Book() {
    std::mt19937 random(42);
    for (int field = 0; field < kFields; ++field) {
      columns[field].resize(kCount);
    }
    for (int i = 0; i < kCount; ++i) {
      for (int field = 0; field < kFields; ++field) {
        columns[field][i] = structs[i].fields[field] = random() % kCount;
      }
    }
  }
};

// `turn` keeps the visits from settling into a short cycle.
long visit(const Book& book, bool columns, long& turn) {
  long at = 0;
  for (int i = 0; i < 1000; ++i) {
    at = (at + ++turn) % kCount;
    at = columns ? from_columns(book.columns, at)
                 : from_structs(book.structs.data(), at);
  }
  return at;
}

void run(benchmark::State& state, bool columns) {
  static const Book book;
  static long turn = 0;
  for (auto _ : state) benchmark::DoNotOptimize(visit(book, columns, turn));
  long first_turn = 0;
  state.counters["checksum"] = visit(book, columns, first_turn);
}

void Structs(benchmark::State& state) { run(state, false); }
BENCHMARK(Structs);

void Arrays(benchmark::State& state) { run(state, true); }
BENCHMARK(Arrays);

BENCHMARK_MAIN();
