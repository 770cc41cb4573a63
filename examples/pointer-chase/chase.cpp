#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <vector>

struct alignas(64) Node {  // Each fills one cache line.
  const Node* shuffled;    // Both links tour all of the nodes.
  const Node* in_order;
};

using Link = const Node* Node::*;

[[gnu::noinline]] const Node* chase(const Node* node, Link link) {
  for (int hop = 0; hop < 1000; ++hop) {
    node = node->*link;  // Only now is the next address known.
  }
  return node;
}

struct Tour {
  std::vector<Node> nodes;
  const Node* reached = nullptr;
};

// Kept, as it is slow to make and the library calls a benchmark repeatedly.
Tour& tour_of(size_t kib) {
  static std::map<size_t, Tour> made;
  Tour& tour = made[kib];
  if (tour.reached != nullptr) return tour;
  const size_t count = kib * 1024 / sizeof(Node);
  std::vector<unsigned> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(42));
  tour.nodes.resize(count);
  for (size_t i = 0; i < count; ++i) {
    tour.nodes[i].in_order = &tour.nodes[(i + 1) % count];
    tour.nodes[order[i]].shuffled = &tour.nodes[order[(i + 1) % count]];
  }
  tour.reached = tour.nodes.data();
  return tour;
}

// The hops in a whole lap, counted once: all nodes, if the links are right.
long lap_of(const Tour& tour, Link link) {
  static std::map<std::pair<const Tour*, bool>, long> counted;
  long& hops = counted[{&tour, link == &Node::shuffled}];
  if (hops > 0) return hops;
  const Node* node = tour.reached;
  for (hops = 1; (node = node->*link) != tour.reached;) ++hops;
  return hops;
}

void run(benchmark::State& state, Link link) {
  Tour& tour = tour_of(state.range(0));
  // It goes on from where it was, so as not to revisit a few nodes.
  for (auto _ : state) tour.reached = chase(tour.reached, link);
  state.counters["checksum"] = lap_of(tour, link);
}

void Shuffled(benchmark::State& state) { run(state, &Node::shuffled); }
BENCHMARK(Shuffled)->RangeMultiplier(4)->Range(16, 65'536);

void InOrder(benchmark::State& state) { run(state, &Node::in_order); }
BENCHMARK(InOrder)->RangeMultiplier(4)->Range(16, 65'536);

BENCHMARK_MAIN();
