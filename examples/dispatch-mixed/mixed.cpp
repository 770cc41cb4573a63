#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>
#include <variant>
#include <vector>

struct Handler {
  virtual ~Handler() = default;
  virtual unsigned apply(unsigned book) const = 0;
};

// Four kinds of message, each with its own few instructions.
template <int kKind>
struct Message final : Handler {
  unsigned apply(unsigned book) const override {
    // It stands for real work, which could not be merged with the others'.
    asm volatile("" : "+r"(book) : "i"(kKind));
    return book + kKind * kKind + 1;
  }
};
using Any = std::variant<Message<0>, Message<1>, Message<2>, Message<3>>;

struct Feed {
  std::vector<Any> values;
  std::vector<const Handler*> pointers;
};

[[gnu::noinline]] unsigned by_virtual(const Feed& feed) {
  unsigned book = 0;
  for (const Handler* each : feed.pointers) book = each->apply(book);
  return book;
}

[[gnu::noinline]] unsigned by_variant(const Feed& feed) {
  unsigned book = 0;
  for (const Any& any : feed.values) {
    book = std::visit([&](auto& each) { return each.apply(book); }, any);
  }
  return book;
}

// 50,000 messages of the first `kinds` kinds, in random order.
Feed feed_of(long kinds) {
  Feed feed;
  const Any all[] = {Message<0>(), Message<1>(), Message<2>(), Message<3>()};
  std::mt19937 random(42);
  while (feed.values.size() < 50'000) {
    feed.values.push_back(all[random() % kinds]);
  }
  const auto address = [](const Handler& each) { return &each; };
  for (const Any& any : feed.values) {
    feed.pointers.push_back(std::visit(address, any));
  }
  return feed;
}

void run(benchmark::State& state, unsigned (*apply_all)(const Feed&)) {
  const Feed feed = feed_of(state.range(0));
  unsigned book = 0;
  for (auto _ : state) {
    book = apply_all(feed);
    benchmark::DoNotOptimize(book);
  }
  state.counters["checksum"] = book;
}

void Virtual(benchmark::State& state) { run(state, by_virtual); }
BENCHMARK(Virtual)->DenseRange(1, 4);

void Variant(benchmark::State& state) { run(state, by_variant); }
BENCHMARK(Variant)->DenseRange(1, 4);

BENCHMARK_MAIN();
