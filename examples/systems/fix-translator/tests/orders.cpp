// What becomes of an order, with and without sockets.
#include <doctest/doctest.h>

#include "desk.h"
#include "quickfix_peer.h"
#include "venue.h"

namespace {
std::string order_of(int quantity, char side = '1') {
  return with(with(kOrder, "38=100", "38=" + std::to_string(quantity)), "54=1", std::string("54=") + side);
}
}  // namespace

TEST_CASE("an order is filled in lots, as far as its time in force allows") {
  Desk desk;
  const std::vector<int> tags = {39, 14, 151, 6};
  const std::string part = "35=8 39=1 14=5000 151=2500 6=10.5; ";
  CHECK(said(desk.send("D", order_of(7500)), tags) == part + "35=8 39=2 14=7500 151=0 6=10.5");
  CHECK(said(desk.send("D", order_of(7500) + "59=3|"), tags) == part + "35=8 39=4 14=5000 151=0 6=10.5");
  CHECK(said(desk.send("D", order_of(7500) + "59=4|"), tags) == "35=8 39=4 14=0 151=0 6=0");
}

TEST_CASE("what fails the risk check never reaches the exchange") {
  for (const auto& [order, why] : std::vector<std::pair<std::string, const char*>>{
           {order_of(20'001), "quantity"},
           {with(kOrder, "38=100", "38=4294967297"), "quantity"},
           {with(kOrder, "10.5", "20000.01"), "value"},
           {with(kOrder, "10.5", "9999999999"), "value"},
           {with(kOrder, "10.5", "-1"), "above zero"},
           {with(kOrder, "AAA", "ZZZ"), "Unknown"},
           {with(kOrder, "40=2", "40=1"), "Only limit"},
           {"97=Y|" + kOrder, "PossResend"}}) {
    Desk desk;
    desk.translator.from_client(sealed(headed("D", 2, order)), kNoon);
    CHECK(desk.translator.to_exchange.empty());
    const std::string answer = said(desk.replies(), {39, 58});
    CHECK(answer.starts_with("35=8 39=8"));
    CHECK(answer == doctest::Contains(why));
  }
}

TEST_CASE("the position counts fills and open orders, but not what the exchange rejects") {
  Desk desk(true, {.position = 150});
  CHECK(said(desk.send("D", with(kOrder, "10.5", "10.001")), {58}) == "35=8 58=The exchange's code is 2");
  CHECK(said(desk.send("D", order_of(150)), {39}) == "35=8 39=2");
  CHECK(said(desk.send("D", order_of(1)), {39}) == "35=8 39=8");
  // The sale is not yet filled when the purchase arrives.
  const std::string both = sealed(headed("D", 5, order_of(300, '2'))) + sealed(headed("D", 6, order_of(1)));
  CHECK(said(desk.feed(both), {54, 39}) == "35=8 54=1 39=8; 35=8 54=2 39=2");
}

TEST_CASE("an exchange that fills more than was ordered, or talks nonsense, ends the session") {
  const native::Report overfill{.execution_id = "1", .client_id = "1", .order_id = "1", .type = 'F', .quantity = 101};
  for (const std::string_view bytes : {native::bytes_of(overfill), std::string_view("hello")}) {
    Desk desk;
    desk.translator.from_client(sealed(headed("D", 2, kOrder)), kNoon);
    desk.translator.from_exchange(bytes, kNoon);
    CHECK(said(desk.replies()) == "35=5");
  }
}

TEST_CASE("our client trades over TCP") {
  const Venue venue;
  Client client(Socket::connect(venue.port()));
  CHECK(client.place({"1", "AAA", fix::kBuy, 12'000, fix::kOne}) == 12'000);
  CHECK(client.place({"2", "ZZZ", fix::kBuy, 1, fix::kOne}) == 0);
  CHECK_THROWS_WITH(client.place({"3", "AAA", fix::kBuy, 0, fix::kOne}), doctest::Contains("rejected"));
}

#ifdef WITH_QUICKFIX
TEST_CASE("QuickFIX logs on, gets its fills, gets them again when it asks, and logs out") {
  std::vector<Reply> replies = quickfix_trade(Venue().port());
  std::erase_if(replies, [](const Reply& reply) { return reply.at(35) == "0" || reply.at(35) == "1" || reply.at(35) == "4"; });
  CHECK(said(replies, {43, 11, 14, 31}) ==
        "35=A; 35=8 11=q-1 14=5000 31=101.25; 35=8 11=q-1 14=7500 31=101.25; "
        "35=8 43=Y 11=q-1 14=5000 31=101.25; 35=8 43=Y 11=q-1 14=7500 31=101.25; 35=5");
}
#else
TEST_CASE("QuickFIX is not installed" * doctest::skip()) {}
#endif
