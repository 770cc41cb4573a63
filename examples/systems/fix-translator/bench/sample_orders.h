// Orders that differ in length, as a client would send them.
#pragma once

#include <random>

#include "fix_order.h"
#include "fix_session.h"

inline constexpr fix::Time kMorning = std::chrono::sys_days(std::chrono::year(2024) / 1 / 31) + std::chrono::hours(9);

// A logon, and then that many orders, each second one undoing the first.
inline std::vector<std::string> sample_messages(int orders) {
  std::mt19937 random(1);
  fix::Session session("CLIENT", "TRANSLATOR", kMorning);
  session.log_on(std::chrono::seconds(30));
  std::vector<std::string> messages = {std::exchange(session.out.bytes, "")};
  int64_t quantity = 0;
  for (int at = 0; at < orders; ++at) {
    if (at % 2 == 0) quantity = 1 + random() % 2000;
    const std::string id = "order-" + std::to_string(random() % 100'000);
    const fix::Price price = (500 + random() % 20'000) * (fix::kOne / 100);
    session.send('D', fix::fields_of({id, "AAA", at % 2 == 0 ? fix::kBuy : fix::kSell, quantity, price}, kMorning));
    messages.push_back(std::exchange(session.out.bytes, ""));
  }
  return messages;
}

inline uint64_t digest_of(const fix::Order& order) {
  return order.id.size() + order.symbol.size() + order.side + order.type + order.time_in_force + order.quantity + order.price;
}

// Checks the length, the checksum and every field of an order.
inline uint64_t parse_in_place(const std::string& bytes) {
  if (fix::frame(bytes).kind != fix::Frame::kWhole) return 0;
  fix::Message message(bytes);
  const fix::Order order = fix::order_in(message);
  return message.fault() ? 0 : digest_of(order);
}
