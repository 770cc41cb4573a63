// Whatever is switched, the same orders go out.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "trade_replay.h"

using namespace trade;

namespace {

const Market kShort{.ticks = 600, .gap_ns = 2000};

// With no process, thread or queue.
Outcome directly(const Market& market) {
  const auto [a, b] = pairs::synthetic(market.ticks, market.seed);
  Strategy strategy({});
  Gateway gateway({}, market.ticks, {});
  for (size_t at = 0; at < a.size(); ++at) {
    const Tick tick{0, a[at], b[at]};
    if (const int32_t shares = strategy.decide(tick)) gateway({tick, 0, 0, shares});
  }
  return gateway.outcome;
}

}  // namespace

TEST_CASE("all 32 settings send the same bytes, and every order is filled") {
  const Outcome expected = directly(kShort);
  REQUIRE(expected.orders > 40);
  for (unsigned bits = 0; bits < 32; ++bits) {
    CAPTURE(bits);
    const auto bit = [&](int at) { return (bits >> at & 1) != 0; };
    const Outcome outcome = replay({bit(0), bit(1), bit(2), bit(3), bit(4)}, kShort);
    CHECK(outcome.checksum == expected.checksum);
    CHECK(outcome.fills == expected.orders);
    CHECK(std::ranges::all_of(outcome.stamps, std::ranges::is_sorted));
  }
}

TEST_CASE("so does a feed that has a core apart from the strategy's, on another market") {
  Market market = kShort;
  market.seed = 2;
  market.seats.feed = market.seats.gateway;
  CHECK(replay({}, market).checksum == directly(market).checksum);
  CHECK(directly(market).checksum != directly(kShort).checksum);
}

TEST_CASE("if one leg fails the risk check, neither is sent") {
  const Tick tick{0, 150, 100};
  Gateway gateway({}, 1, {.value = 12'000});
  gateway({tick, 0, 0, 100});
  CHECK(gateway.outcome.refused == 1);
  CHECK(gateway.outcome.orders == 0);
  gateway({tick, 0, 0, 80});
  CHECK(gateway.outcome.orders == 2);
}

TEST_CASE("a gateway that fails stops either queue with its cause") {
  const auto fail = [](auto kind) {
    Gateway gateway({}, 1, {});
    typename decltype(kind)::type queue(gateway, [] {});
    queue.send({{0, 1, 1}, 0, 0, 2 * native::Exchange::kLot});
    queue.close();
  };
  CHECK_THROWS_WITH(fail(std::type_identity<RingQueue<disruptor::Blocking>>{}), doctest::Contains("did not fill"));
  CHECK_THROWS_WITH(fail(std::type_identity<LockedQueue<disruptor::Blocking>>{}), doctest::Contains("did not fill"));
}
