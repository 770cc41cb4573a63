#include <benchmark/benchmark.h>

#include <random>
#include <vector>

inline unsigned dense(int type, unsigned book) {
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

inline unsigned sparse(int type, unsigned book) {
  switch (type) {
    case 1: return book + 7;
    case 20: return book ^ 0x55;
    case 300: return book * 3;
    case 450: return book - 11;
    case 5000: return book << 1 | 1;
    case 7500: return book >> 1;
    case 60000: return ~book;
    case 99000: return book * 5 + 1;
    default: return book;
  }
}

[[gnu::noinline]] unsigned apply_dense(const std::vector<int>& types) {
  unsigned book = 0;
  for (const int type : types) book = dense(type, book);
  return book;
}

[[gnu::noinline]] unsigned apply_sparse(const std::vector<int>& types) {
  unsigned book = 0;
  for (const int type : types) book = sparse(type, book);
  return book;
}

constexpr int kDense[] = {0, 1, 2, 3, 4, 5, 6, 7};
constexpr int kSparse[] = {1, 20, 300, 450, 5000, 7500, 60000, 99000};

// 50,000 types in random order. `percent` are the first, and the rest any.
std::vector<int> feed(long percent, const int* labels) {
  std::vector<int> types;
  std::mt19937 random(42);
  while (types.size() < 50'000) {
    const bool hot = long(random() % 100) < percent;
    types.push_back(labels[hot ? 0 : random() % 8]);
  }
  return types;
}

void run(benchmark::State& state, const int* labels,
         unsigned (*apply)(const std::vector<int>&)) {
  const std::vector<int> types = feed(state.range(0), labels);
  unsigned book = 0;
  for (auto _ : state) {
    book = apply(types);
    benchmark::DoNotOptimize(book);
  }
  state.counters["checksum"] = book;
}

void Sparse(benchmark::State& state) { run(state, kSparse, apply_sparse); }
BENCHMARK(Sparse)->Arg(0)->Arg(50)->Arg(90)->Arg(100);

void Dense(benchmark::State& state) { run(state, kDense, apply_dense); }
BENCHMARK(Dense)->Arg(0)->Arg(50)->Arg(90)->Arg(100);

BENCHMARK_MAIN();
