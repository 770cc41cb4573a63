#include <benchmark/benchmark.h>

#include <sstream>
#include <string>
#include <vector>

struct Book {
  long position = 0;
  std::vector<std::string> log;
};

void add_mixed(Book& book, int price, int size) {
  if (size <= 0) {  // It hardly ever happens.
    std::ostringstream text;
    text << "Refused " << size << " at " << price << ": " << book.position;
    book.log.push_back(text.str());
    return;
  }
  book.position += size;
}

[[gnu::cold, gnu::noinline]] void refuse(Book& book, int price, int size) {
  std::ostringstream text;
  text << "Refused " << size << " at " << price << ": " << book.position;
  book.log.push_back(text.str());
}

void add_apart(Book& book, int price, int size) {
  if (size <= 0) return refuse(book, price, size);
  book.position += size;
}

[[gnu::noinline]] void all_mixed(Book& book, const std::vector<int>& sizes) {
  for (const int size : sizes) add_mixed(book, 100, size);
}

[[gnu::noinline]] void all_apart(Book& book, const std::vector<int>& sizes) {
  for (const int size : sizes) add_apart(book, 100, size);
}

void run(benchmark::State& state, void (*add)(Book&, const std::vector<int>&)) {
  const std::vector<int> sizes(1000, 5);
  Book book;
  for (auto _ : state) {
    book.position = 0;
    add(book, sizes);
    benchmark::DoNotOptimize(book);
  }
  add(book, {-1});  // The slow path has to agree too.
  state.counters["checksum"] = book.position + book.log.at(0).size();
}

void Mixed(benchmark::State& state) { run(state, all_mixed); }
BENCHMARK(Mixed);

void Apart(benchmark::State& state) { run(state, all_apart); }
BENCHMARK(Apart);

BENCHMARK_MAIN();
