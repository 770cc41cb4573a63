// An exchange with no book. It fills an order at its own price, a lot at a time.
#pragma once

#include <charconv>

#include "native_risk.h"

namespace native {

class Exchange {
 public:
  static constexpr int32_t kLot = 5000;
  static constexpr int64_t kTick = fix::kOne / 100;
  enum RejectCode : uint8_t { kBadField = 1, kOffTick = 2 };

  void receive(std::string_view bytes, fix::Time now) {
    stream_.feed(bytes, frame, [&](fix::Frame::Kind kind, std::string_view one) {
      if (closed) return;
      NewOrder order;
      if (kind == fix::Frame::kGarbled || one[3] == '5' || (one[3] == 'A') == logged_on_) {
        out += bytes_of(Logout{});
        closed = true;
      } else if (!logged_on_) {
        out += bytes_of(LogonReply{});
        logged_on_ = true;
      } else if (decode(one, order)) {
        execute(order, now);
      } else {
        out += one[3] == '0' ? bytes_of(Heartbeat{}) : bytes_of(Reject{});
      }
    });
  }

  std::string out;  // Whoever writes it to the socket clears it.
  bool closed = false;

 private:
  void execute(const NewOrder& order, fix::Time now) {
    const int64_t ms = now.time_since_epoch().count();
    Report report{.instrument = order.instrument, .side = order.side,
                  .seconds = static_cast<uint32_t>(ms / 1000), .microseconds = static_cast<uint32_t>(ms % 1000 * 1000)};
    std::ranges::copy(order.client_id, report.client_id);
    std::to_chars(report.order_id, std::end(report.order_id), ++orders_);
    const auto tell = [&](char type, uint8_t status) {
      report.type = type;
      report.status = status;
      report.sequence = static_cast<int32_t>(++reports_);
      std::to_chars(report.execution_id, std::end(report.execution_id), reports_);
      out += bytes_of(report);
    };
    const bool sound = order.instrument >= 1 && order.instrument <= kInstruments && order.type == 2 &&
        (order.side == 1 || order.side == 2) && order.quantity > 0 && order.quantity <= 100 * kLot && order.price > 0;
    if (sound) {
      report.reject_code = order.price % kTick != 0 ? kOffTick : 0;
    } else {
      report.reject_code = kBadField;
    }
    if (report.reject_code != 0) return tell('8', 8);
    if (order.time_in_force == 4 && order.quantity > kLot) return tell('4', 4);

    report.leaves = order.quantity;
    do {
      report.price = order.price;
      report.quantity = report.leaves < kLot ? report.leaves : kLot;
      report.leaves -= report.quantity;
      tell('F', report.leaves > 0 ? 1 : 2);
    } while (report.leaves > 0 && order.time_in_force != 3);
    if (report.leaves == 0) return;
    report.price = report.quantity = report.leaves = 0;
    tell('4', 4);
  }

  fix::Stream stream_;
  bool logged_on_ = false;
  uint32_t orders_ = 0, reports_ = 0;
};

}  // namespace native
