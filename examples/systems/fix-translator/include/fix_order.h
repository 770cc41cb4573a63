// A NewOrderSingle's fields.
#pragma once

#include "fix_message.h"
#include "fix_writer.h"

namespace fix {

inline constexpr char kBuy = '1', kSell = '2', kLimit = '2';
inline constexpr char kDay = '0', kImmediateOrCancel = '3', kFillOrKill = '4';

struct Order {
  std::string_view id, symbol;
  char side = kBuy;
  int64_t quantity = 0;
  Price price = 0;
  char type = kLimit, time_in_force = kDay;
};

// It means nothing if the message then has a fault.
inline Order order_in(Message& message) {
  Order order{message.text(kClOrdID), message.text(kSymbol), message.letter(kSide, "123456789ABCDEFG")};
  message.time(kTransactTime);
  const Price quantity = message.price(kOrderQty);
  order.quantity = quantity / kOne;
  order.type = message.letter(kOrdType, "12346789DEGIJKLMP");
  if (order.type == kLimit) order.price = message.price(kPrice);
  if (message.has(kTimeInForce)) order.time_in_force = message.letter(kTimeInForce, "01234567");
  if (quantity <= 0 || quantity % kOne != 0) message.complain(Reason::kOutOfRange, kOrderQty);
  if (order.id.size() > 64) message.complain(Reason::kOutOfRange, kClOrdID);
  if (order.symbol.size() > 32) message.complain(Reason::kOutOfRange, kSymbol);
  return order;
}

inline Fields fields_of(const Order& order, Time now) {
  Fields fields;
  fields.text(kClOrdID, order.id).whole(kOrderQty, order.quantity).letter(kOrdType, order.type);
  fields.price(kPrice, order.price).letter(kSide, order.side).text(kSymbol, order.symbol);
  fields.letter(kTimeInForce, order.time_in_force).time(kTransactTime, now);
  return fields;
}

}  // namespace fix
