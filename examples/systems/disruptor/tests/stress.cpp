// Many laps of a small ring: no event is lost, doubled, torn or reordered.
#include <doctest/doctest.h>

#include <array>
#include <random>

#include "disruptor.h"

using namespace disruptor;

namespace {

// It spans cache lines, and no field is atomic.
struct Event {
  size_t producer = 0;
  std::array<uint64_t, 20> words{};
  std::array<uint64_t, 4> marks{};  // One for each stage.
};

// What one stage saw. Only its thread touches it until the shutdown.
struct Audit {
  std::vector<uint64_t> next;  // By producer.
  uint64_t seen = 0, faults = 0;
  bool ended_batch = false;
};

// For each stage, those that it comes after.
using Graph = std::vector<std::vector<size_t>>;
const Graph kLone = {{}};
const Graph kPipeline = {{}, {0}, {1}};
const Graph kMulticast = {{}, {}, {}};
const Graph kDiamond = {{}, {0}, {0}, {1, 2}};

void produce(auto& ring, size_t producer, uint64_t events, size_t capacity) {
  std::mt19937 random(producer);
  for (uint64_t sent = 0; sent < events;) {
    const auto fill = [&](Event& event) {
      event.producer = producer;
      event.words.fill(sent++);
    };
    const size_t count = std::min<size_t>(1 + random() % capacity, events - sent);
    switch (random() % 3) {
      case 0: ring.publish(fill); break;
      case 1: ring.publish(count, fill); break;
      default: ring.try_publish(count, fill);
    }
  }
}

template <typename Producers, typename Wait>
void stress(const Graph& graph, size_t producers, size_t capacity, uint64_t laps) {
  const uint64_t each = laps * capacity / producers;
  Disruptor<Event, Producers, Wait> ring(capacity);
  std::vector<Audit> audits(graph.size(), {std::vector<uint64_t>(producers)});
  std::vector<Stage> stages;
  for (size_t own = 0; own < graph.size(); ++own) {
    Options options;
    for (const size_t before : graph[own]) options.after.push_back(stages[before]);
    const auto handler = [&, own](Event& event, uint64_t sequence, bool last) {
      Audit& audit = audits[own];
      const uint64_t wanted = audit.next.at(event.producer)++;
      for (const uint64_t word : event.words) audit.faults += word != wanted;
      for (const size_t before : graph[own]) audit.faults += event.marks[before] != sequence + 1;
      audit.faults += sequence != audit.seen++;
      audit.ended_batch = last;
      event.marks[own] = sequence + 1;
    };
    stages.push_back(ring.consume(handler, options));
  }
  ring.start();
  std::vector<std::jthread> threads(producers);
  for (size_t id = 0; id < producers; ++id) {
    threads[id] = std::jthread([&, id] { produce(ring, id, each, capacity); });
  }
  threads.clear();
  ring.shutdown();
  for (const Audit& audit : audits) {
    CHECK(audit.faults == 0);
    CHECK(audit.next == std::vector<uint64_t>(producers, each));
    CHECK(audit.ended_batch);
  }
}

}  // namespace

TEST_CASE_TEMPLATE("every graph, with one producer and with three", Wait, Yielding, Sleeping, Blocking) {
  for (const Graph& graph : {kLone, kPipeline, kMulticast, kDiamond}) {
    for (const size_t capacity : {1, 64}) {
      stress<SingleProducer, Wait>(graph, 1, capacity, 600);
      stress<MultiProducer, Wait>(graph, 3, capacity, 600);
    }
  }
}

// Spinners that share a core take a time slice for each lap, so there are few.
TEST_CASE("busy spinning") {
  const uint64_t laps = std::thread::hardware_concurrency() > 1 ? 2000 : 50;
  stress<SingleProducer, BusySpin>(kLone, 1, 64, laps);
  stress<MultiProducer, BusySpin>(kLone, 1, 64, laps);
  stress<MultiProducer, BusySpin>(kDiamond, 2, 1024, 10);
}

TEST_CASE_TEMPLATE("a shutdown amid producers loses nothing that was accepted", Wait, Yielding, Blocking) {
  for (int turn = 0; turn < 100; ++turn) {
    Disruptor<int, MultiProducer, Wait> ring(8);
    // Relaxed, so that only the ring orders the threads. Joining them makes the last count visible.
    std::atomic<int> accepted = 0;
    int handled = 0;
    ring.consume([&](int event) { handled += event; });
    ring.start();
    const auto flood = [&] {
      try {
        while (true) {
          ring.publish([](int& event) { event = 1; });
          accepted.fetch_add(1, std::memory_order_relaxed);
        }
      } catch (const NotRunning&) {
        return;
      }
    };
    {
      const std::jthread first(flood), second(flood);
      while (accepted.load(std::memory_order_relaxed) < turn) std::this_thread::yield();
      ring.shutdown();
    }
    REQUIRE(handled == accepted.load(std::memory_order_relaxed));
  }
}
