#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <latch>

#include "disruptor.h"

using namespace disruptor;

namespace {

using Seen = std::vector<int>;

// Fills slots with 0, 1, 2 ...
auto counting() {
  return [next = 0](int& event) mutable { event = next++; };
}

auto into(Seen& seen) {
  return [&seen](int event) { seen.push_back(event); };
}

void throw_at_two(int event) {
  if (event == 2) throw std::domain_error("two");
}

}  // namespace

TEST_CASE_TEMPLATE("a full ring refuses a try, and a shutdown drains it", Producers, SingleProducer, MultiProducer) {
  Seen seen;
  std::latch go(1);
  Disruptor<int, Producers> ring(4);
  ring.consume(into(seen), {.on_start = [&] { go.wait(); }});
  ring.start();
  auto fill = counting();
  CHECK(ring.try_publish(3, fill));
  CHECK_FALSE(ring.try_publish(2, fill));
  CHECK(ring.try_publish(fill));
  CHECK_FALSE(ring.try_publish(fill));
  go.count_down();
  ring.publish(2, fill);
  ring.shutdown();
  CHECK(seen == Seen{0, 1, 2, 3, 4, 5});
  CHECK_THROWS_WITH_AS(ring.publish(fill), "it has been shut down", NotRunning);
  CHECK_NOTHROW(ring.shutdown());
}

TEST_CASE("the destructor drains too, and a handler need not be copyable") {
  Seen seen;
  {
    Disruptor<int> ring(8);
    ring.consume([&, step = std::make_unique<int>(10)](int event) { seen.push_back(event * *step); });
    ring.start();
    ring.publish(3, counting());
  }
  CHECK(seen == Seen{0, 10, 20});
}

TEST_CASE("of two shutdowns at once, neither cuts the drain short") {
  Seen seen;
  Disruptor<int> ring(8);
  ring.consume(into(seen), {.on_start = [] { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }});
  ring.start();
  ring.publish(3, counting());
  const std::jthread other([&] { ring.shutdown(); });
  ring.shutdown();
  CHECK(seen == Seen{0, 1, 2});
}

TEST_CASE("what has piled up comes as one batch") {
  Seen ends;
  Disruptor<int> ring(64);
  ring.consume([&](int event, uint64_t /*sequence*/, bool last) {
    if (last) ends.push_back(event);
  });
  ring.start();
  ring.publish(20, counting());
  ring.shutdown();
  CHECK(ends == Seen{15, 19});  // A quarter of the ring at most.
}

TEST_CASE("a later claim stays hidden until an earlier one is published") {
  MultiProducer producers(8);
  const Sequence consumer;
  const std::vector<Stage> gates = {&consumer};
  const Range first = producers.try_claim(2, gates).value_or(Range{});
  producers.publish(producers.try_claim(3, gates).value_or(Range{}));
  CHECK(producers.published(0) == 0);
  producers.publish(first);
  CHECK(producers.published(0) == 5);
}

TEST_CASE_TEMPLATE("a handler that throws stops everything, and frees a waiting producer", Wait, BusySpin, Yielding,
                   Sleeping, Blocking) {
  Seen seen;
  Disruptor<int, SingleProducer, Wait> ring(4);
  ring.consume(into(seen), {.after = {ring.consume(throw_at_two)}});
  ring.start();
  auto flood = [&, fill = counting()]() mutable {
    for (;;) ring.publish(fill);
  };
  CHECK_THROWS_WITH_AS(flood(), "it has failed: two", NotRunning);
  CHECK_THROWS_WITH_AS(ring.shutdown(), "two", std::domain_error);
  CHECK(seen.size() <= 2);
}

TEST_CASE("with on_error, it is told and the event goes on") {
  Seen seen, failed;
  Disruptor<int> ring(8);
  const auto note = [&](const std::exception_ptr&, uint64_t at) { failed.push_back(int(at)); };
  ring.consume(into(seen), {.after = {ring.consume(throw_at_two, {.on_error = note})}});
  ring.start();
  ring.publish(4, counting());
  ring.shutdown();
  CHECK(seen == Seen{0, 1, 2, 3});
  CHECK(failed == Seen{2});
}

TEST_CASE_TEMPLATE("a fill that throws publishes nothing, and stops everything", Producers, SingleProducer,
                   MultiProducer) {
  Seen seen;
  Disruptor<int, Producers> ring(8);
  ring.consume(into(seen));
  ring.start();
  int next = 0;
  CHECK_THROWS_AS(ring.publish(4, [&](int& event) { throw_at_two(event = next++); }), std::domain_error);
  CHECK_THROWS_AS(ring.shutdown(), std::domain_error);
  CHECK(seen.empty());
}

TEST_CASE("misuse is refused, with the cause") {
  CHECK_THROWS_WITH(Disruptor<int>(0), "the capacity must be a power of two");
  CHECK_THROWS_WITH(Disruptor<int>(12), "the capacity must be a power of two");
  Disruptor<int> ring(4), other(4);
  CHECK_THROWS_WITH(ring.start(), "it has no consumer");
  CHECK_THROWS_AS(ring.consume(throw_at_two, {.after = {other.consume(throw_at_two)}}), std::invalid_argument);
  ring.consume(throw_at_two);
  CHECK_THROWS_WITH(ring.claim(), "it has not been started");
  ring.start();
  CHECK_THROWS_WITH(ring.start(), "it has been started");
  CHECK_THROWS_WITH(ring.consume(throw_at_two), "it has been started");
  CHECK_THROWS_WITH(ring.claim(0), "a batch is from 1 to the capacity");
  CHECK_THROWS_WITH(ring.claim(5), "a batch is from 1 to the capacity");
}
