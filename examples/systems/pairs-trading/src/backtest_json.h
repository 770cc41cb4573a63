// A backtest as JSON. What is not a number is null.
#pragma once

#include <charconv>

#include "pairs_backtest.h"
#include "pairs_prices.h"

inline std::string json(double value) {
  char text[32];
  return std::isfinite(value) ? std::string(text, std::to_chars(text, text + sizeof text, value).ptr) : "null";
}

inline std::string json(pairs::Date date) { return '"' + pairs::iso(date) + '"'; }

inline std::string json_list(const auto& items, const auto& json_of) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ",") + json_of(item);
  return '[' + list + ']';
}

inline std::string json(const pairs::Pair& pair, const pairs::Backtest& result) {
  const auto series = [](const auto& items) { return json_list(items, [](auto item) { return json(item); }); };
  const auto trade = [&](const pairs::Trade& each) {
    return R"({"opened":)" + json(pair.dates[each.opened]) + R"(,"closed":)" +
           (each.closed ? json(pair.dates[*each.closed]) : "null") + R"(,"shares":)" + json(each.shares) +
           R"(,"profit":)" + json(each.profit) + '}';
  };
  return R"({"finalBalance":)" + json(result.balance.back()) + R"(,"closedTrades":)" +
         std::to_string(result.closed_trades()) + R"(,"sharpe":)" + json(result.sharpe()) + R"(,"leftOut":)" +
         std::to_string(pair.left_out) + R"(,"dates":)" + series(pair.dates) + R"(,"spread":)" + series(result.spread) +
         R"(,"z":)" + series(result.z) + R"(,"balance":)" + series(result.balance) + R"(,"trades":)" +
         json_list(result.trades, trade) + '}';
}
