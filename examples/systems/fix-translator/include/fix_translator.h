// FIX on one side, and the exchange's own messages on the other.
#pragma once

#include "fix_order.h"
#include "fix_session.h"
#include "native_risk.h"

namespace fix {

inline constexpr const char* kOurName = "TRANSLATOR";

class Translator {
 public:
  void from_client(std::string_view bytes, Time now) {
    session_.receive(bytes, now, [&](Message& message) {
      if (message.text(kMsgType) != "D") return refuse_type(message);
      const Order order = order_in(message);
      // One that may have been sent before is not worth the risk of buying twice.
      const bool doubtful = message.flag(kPossResend);
      if (message.fault()) return;

      native::NewOrder out;
      out.instrument = instrument_of(order.symbol);
      out.side = order.side - '0';
      out.time_in_force = order.time_in_force - '0';
      out.quantity = std::min<int64_t>(order.quantity, INT32_MAX);
      out.display_quantity = out.quantity;
      out.price = order.price;
      if (doubtful) return decline(order, "PossResend is not supported");
      if (!is_supported(order)) return decline(order, kUnsupported);
      if (const char* why = risk_.objection(out)) return decline(order, why);

      Open& open = open_[++orders_ % open_.size()];
      if (open.number != 0) return decline(order, "Too many orders are open");
      open.keep(order, orders_);
      risk_.sent(out.instrument, out.side == 1, out.quantity);
      std::to_chars(out.client_id, std::end(out.client_id), orders_);
      to_exchange += native::bytes_of(out);
    });
  }

  void from_exchange(std::string_view bytes, Time now) {
    session_.tick(now);
    stream_.feed(bytes, native::frame, [&](Frame::Kind kind, std::string_view one) {
      if (closed()) return;
      native::Report report;
      const bool understood = kind == Frame::kWhole &&
          (native::decode(one, report) ? relay(report) : one[3] == 'B' || one[3] == '0');
      if (!understood) exchange_failed();
    });
  }

  void exchange_failed() { session_.abandon("The link to the exchange has failed. Check any open orders with it"); }
  void tick(Time now) { session_.tick(now); }
  bool closed() const { return session_.closed(); }

  // A symbol's instrument is its place in the list, from 1.
  Translator(std::vector<std::string> symbols, native::Limits limits, Time now)
      : session_(kOurName, "", now), symbols_(std::move(symbols)), risk_(limits) {}
  Translator(const Translator&) = delete;

 private:
  static constexpr const char* kUnsupported = "Only limit orders to buy or sell, for the day, IOC or FOK";

  // An order at the exchange. Its strings have their room from the start.
  struct Open {
    int64_t number = 0, filled = 0;
    __int128_t paid = 0;
    Order order;
    char id[64]{}, symbol[32]{};

    void keep(const Order& given, int64_t own_number) {
      number = own_number;
      paid = filled = 0;
      order = given;
      order.id = {id, given.id.copy(id, sizeof id)};
      order.symbol = {symbol, given.symbol.copy(symbol, sizeof symbol)};
    }
  };

  static bool is_supported(const Order& order) {
    const char lasting = order.time_in_force;
    return order.type == kLimit && (order.side == kBuy || order.side == kSell) &&
           (lasting == kDay || lasting == kImmediateOrCancel || lasting == kFillOrKill);
  }

  int32_t instrument_of(std::string_view symbol) const {
    const auto found = std::ranges::find(symbols_, symbol);
    return found == symbols_.end() ? 0 : static_cast<int32_t>(found - symbols_.begin() + 1);
  }

  static Fields execution(const Order& order, char type, char status) {
    Fields fields;
    fields.text(kClOrdID, order.id).letter(kExecType, type).letter(kOrdStatus, status);
    fields.text(kSymbol, order.symbol).letter(kSide, order.side).whole(kOrderQty, order.quantity);
    return fields;
  }

  // Returns false if it cannot be true of an order of ours.
  bool relay(const native::Report& report) {
    const int64_t number = whole_in(native::text_in(report.client_id)).value_or(0);
    const std::string_view order_id = native::text_in(report.order_id), id = native::text_in(report.execution_id);
    const auto is_printable = [](std::string_view text) {
      return !text.empty() && std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
    };
    Open& open = open_[number % open_.size()];
    if (number == 0 || open.number != number || !is_printable(order_id) || !is_printable(id)) return false;
    const bool trades = report.type == 'F', ends = report.type == '4' || report.type == '8';
    const int64_t quantity = trades ? report.quantity : 0;
    const int64_t unfilled = open.order.quantity - open.filled - quantity;
    if (trades ? quantity <= 0 || unfilled < 0 : !ends && report.type != '0') return false;

    const int32_t instrument = instrument_of(open.order.symbol);
    risk_.filled(instrument, open.order.side == kBuy, quantity);
    if (ends) risk_.ended(instrument, open.order.side == kBuy, unfilled);
    if (ends || unfilled == 0) open.number = 0;
    open.filled += quantity;
    open.paid += __int128_t{report.price} * quantity;

    const char fill_status = unfilled > 0 ? '1' : '2';  // Partly filled, or filled.
    Fields fields = execution(open.order, report.type, trades ? fill_status : report.type);
    fields.text(kOrderID, order_id).text(kExecID, id).whole(kCumQty, open.filled).whole(kLeavesQty, ends ? 0 : unfilled);
    fields.price(kAvgPx, open.filled > 0 ? static_cast<Price>(open.paid / open.filled) : 0);
    if (trades) fields.whole(kLastQty, quantity).price(kLastPx, report.price);
    if (report.type == '8') fields.text(kText, "The exchange's code is " + std::to_string(report.reject_code));
    session_.send('8', fields);
    return true;
  }

  [[gnu::cold]] void decline(const Order& order, const char* why) {
    Fields fields = execution(order, '8', '8');
    fields.text(kOrderID, "NONE").text(kExecID, "R" + std::to_string(++declined_));
    session_.send('8', fields.whole(kCumQty, 0).whole(kLeavesQty, 0).whole(kAvgPx, 0).text(kText, why));
  }

  // FIX 4.4's types are a letter or digit, or AA to BH. Those from U are private.
  [[gnu::cold]] void refuse_type(Message& message) {
    const std::string_view type = message.text(kMsgType);
    const bool exists = type.size() == 1 ? std::isalnum(static_cast<uint8_t>(type[0])) != 0
        : (type.size() == 2 && type >= "AA" && type <= "BH") || (type[0] == 'U' && type.size() <= kLongestId);
    if (!exists) return message.complain(Reason::kInvalidType, kMsgType);
    if (type == "j") return;  // Two ends must not refuse each other's refusals.
    Fields body;
    body.whole(kRefSeqNum, message.whole(kMsgSeqNum)).text(kRefMsgType, type);
    session_.send('j', body.whole(kBusinessRejectReason, 3).text(kText, "Only NewOrderSingle is supported"));
  }

  Session session_;
  Stream stream_;
  std::vector<std::string> symbols_;
  native::Risk risk_;
  std::vector<Open> open_{1024};
  int64_t orders_ = 0, declined_ = 0;

 public:
  // Whoever writes these to the sockets clears them.
  std::string& to_client = session_.out.bytes;
  std::string to_exchange{native::bytes_of(native::Logon{})};
};

}  // namespace fix
