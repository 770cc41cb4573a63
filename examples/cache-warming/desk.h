// What an order has to get past, and a way to push it all out of the caches.
#pragma once

#include <x86intrin.h>

#include <array>
#include <cstddef>

constexpr int kStocks = 16;
constexpr int kChecks = 12;

// One limit on a stock's orders. Each is a cache line, and leads to the next.
struct alignas(64) Rule {
  const Rule* next;
  long most;
};

struct alignas(64) Stock {
  const Rule* rules;
  long symbol;
};

struct Desk {
  std::array<Stock, kStocks> stocks{};
  std::array<Rule, size_t{kStocks} * kChecks> rules{};

  // The rules lie scattered, as they do once they have been added over time.
  Desk() {
    size_t place = 0;
    for (int id = 0; id < kStocks; ++id) {
      stocks[id].symbol = 1000 + id;
      for (int check = 0; check < kChecks; ++check) {
        place = (13 * place + 79) % rules.size();  // Each place comes once.
        rules[place] = {stocks[id].rules, 500L + check};
        stocks[id].rules = &rules[place];
      }
    }
  }
};

// It stands in for a quiet minute, in which other work takes over the caches.
inline void evict(const void* start, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 64) {
    _mm_clflush(static_cast<const char*>(start) + at);
  }
  _mm_mfence();
}
