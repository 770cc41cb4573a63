#include <benchmark/benchmark.h>

#include <random>
#include <vector>

inline unsigned handle(int type, unsigned book) {
  switch (type) {
    case 0: return book + 7;
    case 1: return book ^ 0x55;
    case 2: return book * 3;
    case 3: return book - 11;
    case 4: return book << 1 | 1;
    case 5: return book >> 1;
    case 6: return ~book;
    case 7: return book * 5 + 1;
    default: return book;
  }
}

[[gnu::noinline]] unsigned apply_switch(const std::vector<int>& types) {
  unsigned book = 0;
  for (const int type : types) book = handle(type, book);
  return book;
}

[[gnu::noinline]] unsigned apply_hoisted(const std::vector<int>& types) {
  unsigned book = 0;
  for (int type : types) {
    if (type == 0) [[likely]] {  // The hot case, ahead of the switch.
      book = handle(0, book);
      continue;
    }
    asm("" : "+r"(type));  // Or the compiler may merge it back in.
    book = handle(type, book);
  }
  return book;
}

// 50,000 types in random order. `percent` are the first, and the rest any.
std::vector<int> feed(long percent) {
  std::vector<int> types;
  std::mt19937 random(42);
  while (types.size() < 50'000) {
    const bool hot = long(random() % 100) < percent;
    types.push_back(hot ? 0 : int(random() % 8));
  }
  return types;
}

void run(benchmark::State& state, unsigned (*apply)(const std::vector<int>&)) {
  const std::vector<int> types = feed(state.range(0));
  unsigned book = 0;
  for (auto _ : state) {
    book = apply(types);
    benchmark::DoNotOptimize(book);
  }
  state.counters["checksum"] = book;
}

void Switch(benchmark::State& state) { run(state, apply_switch); }
BENCHMARK(Switch)->Arg(0)->Arg(50)->Arg(90)->Arg(99);

void Hoisted(benchmark::State& state) { run(state, apply_hoisted); }
BENCHMARK(Hoisted)->Arg(0)->Arg(50)->Arg(90)->Arg(99);

BENCHMARK_MAIN();
