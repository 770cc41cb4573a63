#include <benchmark/benchmark.h>

#include <array>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

struct Order {
  int symbol, size;
};
using Orders = std::vector<Order>;

struct Book {
  std::array<long, 64> positions{};  // One for each symbol.
  std::vector<std::string> log;
};

void add_mixed(Book& book, int symbol, int size) {
  if (size <= 0) {  // It hardly ever happens.
    std::ostringstream text;
    text << "Refused " << size << " of " << symbol;
    book.log.push_back(text.str());
    return;
  }
  book.positions[symbol] += size;
}

[[gnu::cold, gnu::noinline]] void refuse(Book& book, int symbol, int size) {
  std::ostringstream text;
  text << "Refused " << size << " of " << symbol;
  book.log.push_back(text.str());
}

void add_apart(Book& book, int symbol, int size) {
  if (size <= 0) return refuse(book, symbol, size);
  book.positions[symbol] += size;
}

[[gnu::noinline]] void all_mixed(Book& book, const Orders& orders) {
  for (const auto [symbol, size] : orders) add_mixed(book, symbol, size);
}

[[gnu::noinline]] void all_apart(Book& book, const Orders& orders) {
  for (const auto [symbol, size] : orders) add_apart(book, symbol, size);
}

void run(benchmark::State& state, void (*add)(Book&, const Orders&)) {
  Orders orders;
  for (int i = 0; i < 1000; ++i) orders.push_back({i % 64, 5});
  Book book;
  for (auto _ : state) {
    book.positions = {};
    add(book, orders);
    benchmark::DoNotOptimize(book);
  }
  add(book, {{0, -1}});  // The slow path has to agree too.
  const long held = std::reduce(book.positions.begin(), book.positions.end());
  state.counters["checksum"] = held + book.log.at(0).size();
}

void Mixed(benchmark::State& state) { run(state, all_mixed); }
BENCHMARK(Mixed);

void Apart(benchmark::State& state) { run(state, all_apart); }
BENCHMARK(Apart);

BENCHMARK_MAIN();
