// FIX's numbers and times, with no floating point and no allocation.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fix {

// In hundred-millionths, as the exchange has it. 0.1 is exact.
using Price = int64_t;
inline constexpr Price kOne = 100'000'000;

using Time = std::chrono::sys_time<std::chrono::milliseconds>;

// Digits alone, to 18 of them after any zeros.
inline std::optional<int64_t> whole_in(std::string_view text) {
  if (text.empty()) return {};
  int64_t value = 0;
  for (const char letter : text) {
    const unsigned digit = letter - '0';
    if (digit > 9 || value >= 100'000'000'000'000'000) return {};
    value = value * 10 + digit;
  }
  return value;
}

// Nothing if it would have to be rounded, or has over ten whole digits.
inline std::optional<Price> price_in(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || text == ".") return {};
  Price value = 0;
  size_t at = 0;
  for (; at < text.size() && text[at] != '.'; ++at) {
    const unsigned digit = text[at] - '0';
    if (digit > 9 || value >= 1'000'000'000 * kOne) return {};
    value = value * 10 + digit * kOne;
  }
  for (Price place = kOne / 10; ++at < text.size(); place /= 10) {
    const unsigned digit = text[at] - '0';
    if (digit > 9 || (place == 0 && digit != 0)) return {};
    value += digit * place;
  }
  return negative ? -value : value;
}

// 20240131-09:30:00, with any fraction of a second, which is not kept.
inline std::optional<Time> time_in(std::string_view text) {
  using namespace std::chrono;
  if (text.size() < 17 || text[8] != '-' || text[11] != ':' || text[14] != ':') return {};
  if (text.size() > 17 && (text[17] != '.' || !whole_in(text.substr(18)))) return {};
  const auto date = whole_in(text.substr(0, 8)), hour = whole_in(text.substr(9, 2)),
             minute = whole_in(text.substr(12, 2)), second = whole_in(text.substr(15, 2));
  if (!date || !hour || !minute || !second || *hour > 23 || *minute > 59 || *second > 60) return {};
  const auto digits = static_cast<int>(*date);
  const year_month_day day = year(digits / 10'000) / (digits / 100 % 100) / (digits % 100);
  if (!day.ok()) return {};
  return sys_days(day) + seconds((*hour * 60 + *minute) * 60 + *second);
}

}  // namespace fix
