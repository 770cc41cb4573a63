#include <benchmark/benchmark.h>

#include <vector>

struct Book {
  std::vector<int> prices;
  std::vector<int> sizes;
};

int value(int price, int size) { return price * size; }

[[gnu::noinline]] int turnover(const Book& book) {
  int total = 0;
  for (size_t i = 0; i < book.prices.size(); ++i) {
    total += value(book.prices[i], book.sizes[i]);
  }
  return total;
}

void Turnover(benchmark::State& state) {
  Book book;
  for (int i = 0; i < 1000; ++i) {
    book.prices.push_back(1000 + i);
    book.sizes.push_back(i % 50);
  }
  int total = 0;
  for (auto _ : state) {
    total = turnover(book);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}
BENCHMARK(Turnover);

BENCHMARK_MAIN();
