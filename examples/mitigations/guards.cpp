#include <hotpath.h>
#include <immintrin.h>

#include <random>
#include <vector>

#include "kernel.h"

using Numbers = std::vector<size_t>;

// A stranger chooses the stocks. If the `if` is guessed wrongly, the CPU
// reads past the end of `prices`, and leaves a trace in the cache.
[[gnu::noinline]] size_t unguarded(const Numbers& stocks,
                                   const size_t* prices, size_t count) {
  size_t total = 0;
  for (const size_t stock : stocks) {
    if (stock < count) total += prices[stock];
  }
  return total;
}

[[gnu::noinline]] size_t fenced(const Numbers& stocks, const size_t* prices,
                                size_t count) {
  size_t total = 0;
  for (const size_t stock : stocks) {
    if (stock >= count) continue;
    _mm_lfence();  // Go no further until the `if` is settled.
    total += prices[stock];
  }
  return total;
}

[[gnu::noinline]] size_t masked(const Numbers& stocks, const size_t* prices,
                                size_t count) {
  size_t total = 0;
  for (size_t stock : stocks) {
    if (stock >= count) continue;
    asm("" : "+r"(stock));  // Or the compiler would drop the second test.
    const size_t mask = -size_t{stock < count};  // All ones, or zero.
    total += prices[stock & mask];  // A wrong guess reads prices[0].
  }
  return total;
}

int main() {
  print_mitigations();
  std::mt19937 random(42);
  Numbers prices(1024), stocks(20'000);
  for (size_t& price : prices) price = random() % 1000;
  for (size_t& stock : stocks) stock = random() % prices.size();

  const auto take_turn = [&](const char* name, auto look_up) {
    const int64_t start = hotpath::now();
    const size_t total = look_up(stocks, prices.data(), prices.size());
    const double ns = hotpath::now() - start;
    hotpath::time(name, ns / stocks.size());
    hotpath::checksum(name, total);
  };
  for (int turn = 0; turn < 40; ++turn) {
    take_turn("Unguarded", unguarded);
    take_turn("Fenced", fenced);
    take_turn("Masked", masked);
  }
}
