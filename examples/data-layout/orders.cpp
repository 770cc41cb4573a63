#include <benchmark/benchmark.h>

#include <array>
#include <map>
#include <vector>

struct Order {  // 64 bytes: one cache line.
  long id, account, placed_at, expires_at;
  int price, quantity;
  std::array<char, 24> note;
};

struct Columns {  // The same fields, each in an array of its own.
  std::vector<long> id, account, placed_at, expires_at;
  std::vector<int> price, quantity;
  std::vector<std::array<char, 24>> note;
};

[[gnu::noinline]] int from_structs(const std::vector<Order>& orders) {
  int total = 0;
  for (const Order& order : orders) total += order.quantity;
  return total;
}

[[gnu::noinline]] int from_columns(const Columns& orders) {
  int total = 0;
  for (const int quantity : orders.quantity) total += quantity;
  return total;
}

struct Book {
  std::vector<Order> structs;
  Columns columns;  // Only the column that is read gets filled in.
};

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
const Book& book_of(int count) {
  static std::map<int, Book> made;
  Book& book = made[count];
  if (!book.structs.empty()) return book;
  book.structs.resize(count);
  for (int i = 0; i < count; ++i) {
    book.structs[i].quantity = i % 100;
    book.columns.quantity.push_back(i % 100);
  }
  return book;
}

void run(benchmark::State& state, bool columns) {
  const Book& book = book_of(state.range(0));
  int total = 0;
  for (auto _ : state) {
    total = columns ? from_columns(book.columns) : from_structs(book.structs);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Structs(benchmark::State& state) { run(state, false); }
BENCHMARK(Structs)->RangeMultiplier(16)->Range(256, 1 << 20);

void Arrays(benchmark::State& state) { run(state, true); }
BENCHMARK(Arrays)->RangeMultiplier(16)->Range(256, 1 << 20);

BENCHMARK_MAIN();
