// Values, frames and fields.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "fuzz_target.h"
#include "heap.h"
#include "sample_orders.h"

using namespace fix;

TEST_CASE("a price is exact, or refused") {
  CHECK(price_in("0.1") == 10'000'000);
  CHECK(price_in("-00023.2300000000") == -2'323'000'000);
  CHECK(price_in("23.") == 23 * kOne);
  CHECK(price_in("9999999999.99999999") == 999'999'999'999'999'999);
  for (const char* bad : {"", "-", ".", "+1", "1e3", "1.2.3", " 1", "0.000000001", "10000000000"}) CHECK(!price_in(bad));
  CHECK(!whole_in("9223372036854775808"));
  CHECK(!time_in("20230229-12:00:00"));
}

TEST_CASE("any price and time that is written is read back") {
  std::mt19937_64 random(1);
  const auto value_in = [](const Fields& fields) { return fields.bytes().substr(3, fields.bytes().size() - 4); };
  for (int trial = 0; trial < 2000; ++trial) {
    const Price price = (static_cast<Price>(random()) / 10) >> (random() % 60);
    const Time time{std::chrono::milliseconds(random() % 4'000'000'000'000)};
    REQUIRE(price_in(value_in(Fields().price(kPrice, price))) == price);
    REQUIRE(time_in(value_in(Fields().time(kSendingTime, time))) == std::chrono::floor<std::chrono::seconds>(time));
  }
}

TEST_CASE("messages may be split or joined anywhere, among garbage") {
  std::mt19937 random(2);
  const std::vector<std::string> messages = sample_messages(200);
  const std::vector<std::string> garbage = {"", "", "88=FI", sealed("35=0|", 90), sealed("35=0|", -2), "8=FIX.4.4\0019=9"};
  for (int trial = 0; trial < 100; ++trial) {
    std::string bytes;
    for (const std::string& message : messages) bytes += garbage[random() % garbage.size()] + message;
    Stream stream;
    std::vector<std::string> found;
    in_pieces(bytes, trial < 50 ? trial + 1 : 1 + random() % 20'000, [&](std::string_view part) {
      stream.feed(part, frame, [&](Frame::Kind kind, std::string_view one) {
        if (kind == Frame::kWhole) found.emplace_back(one);
      });
    });
    REQUIRE(found == messages);
  }
}

TEST_CASE("the binary fields are where the exchange has them") {
  Desk desk;
  desk.translator.from_client(sealed(headed("D", 2, "11=a|55=BBB|54=2|60=20240131-12:00:00|38=258|40=2|44=0.01|59=3|")), kNoon);
  const std::string order = desk.translator.to_exchange;
  desk.exchange.receive(order, kNoon);
  const auto at = [](const std::string& bytes, size_t offset, size_t size) {
    int64_t value = 0;
    bytes.copy(reinterpret_cast<char*>(&value), size, offset);
    return value;
  };
  using Places = std::vector<std::array<int, 3>>;
  for (const auto [offset, size, value] : Places{{0, 1, 2}, {1, 2, 122}, {3, 1, 'D'}, {4, 2, '1'}, {46, 4, 2}, {52, 1, 2},
                                                 {53, 1, 3}, {58, 1, 2}, {59, 4, 258}, {63, 4, 258}, {67, 8, 1'000'000}}) {
    CHECK(at(order, offset, size) == value);
  }
  for (const auto [offset, size, value] : Places{{1, 2, 152}, {3, 1, '8'}, {5, 4, 1}, {21, 2, '1'}, {53, 1, 'F'}, {66, 1, 2},
                                                 {71, 8, 1'000'000}, {79, 4, 258}, {92, 4, 2}, {98, 1, 2}, {127, 4, 1'706'702'400}}) {
    CHECK(at(desk.exchange.out, offset, size) == value);
  }
}

TEST_CASE("once its buffers have grown, an order and its fill allocate nothing") {
  const std::vector<std::string> messages = sample_messages(3000);
  const size_t at_first = allocations();
  Translator translator({"AAA"}, {}, kMorning);
  REQUIRE(allocations() > at_first);
  native::Exchange exchange;
  size_t before = 0, fills = 0;
  for (size_t at = 0; at < messages.size(); ++at) {
    if (at == 50) before = allocations();
    translator.from_client(std::string_view(messages[at]).substr(0, at % 80), kMorning);
    translator.from_client(std::string_view(messages[at]).substr(at % 80), kMorning);
    exchange.receive(translator.to_exchange, kMorning);
    translator.from_exchange(exchange.out, kMorning);
    fills += translator.to_client.find("\001150=F") != std::string::npos;
    for (std::string* bytes : {&translator.to_client, &translator.to_exchange, &exchange.out}) bytes->clear();
  }
  const size_t since = allocations() - before;
  CHECK(since == 0);
  CHECK(fills == 3000);
}

TEST_CASE("damage never overruns either parser, nor draws an ill-formed reply") {
  std::mt19937 random(3);
  const std::vector<std::string> seeds = fuzz_seeds();
  size_t replies = 0;
  for (int trial = 0; trial < 2500; ++trial) {
    std::string bytes = seeds[trial % seeds.size()];
    for (unsigned harms = random() % 4; harms > 0 && !bytes.empty(); --harms) {
      const size_t at = random() % bytes.size(), other = random() % bytes.size();
      switch (random() % 4) {
        case 0: bytes[at] = static_cast<char>(random()); break;
        case 1: bytes.erase(at, random() % 8); break;
        case 2: bytes.insert(at, bytes.substr(other, random() % 30)); break;
        default: bytes.insert(at, size_t{1} << (random() % 13), bytes[other]);
      }
    }
    CAPTURE(trial);
    REQUIRE_NOTHROW(replies += fuzz(bytes));
  }
  CHECK(replies > 2500);
}
