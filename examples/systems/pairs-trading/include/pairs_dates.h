// A column of dates, in the spellings that people use.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>

#include "pairs_csv.h"

namespace pairs {

using Date = std::chrono::year_month_day;

inline std::string iso(Date date) {
  char text[24];
  std::snprintf(text, sizeof text, "%04d-%02u-%02u", static_cast<int>(date.year()),
                static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return text;
}

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// What a cell means if its day comes before its month, and if it comes after.
// Most spellings mean the same either way.
struct Readings {
  Date day_first{}, month_first{};

  bool any() const { return day_first.ok() || month_first.ok(); }
};

inline Readings readings_of(std::string_view cell) {
  constexpr std::string_view kMonths = "jan feb mar apr may jun jul aug sep oct nov dec ";
  std::vector<std::string> numbers;
  int named = 0;
  // Whatever follows the date, such as a time of day, is left unread.
  for (size_t at = 0; at < cell.size() && numbers.size() + (named > 0) < 3;) {
    const bool digits = is_digit(cell[at]);
    const size_t end = std::min(
        cell.size(), cell.find_first_not_of(digits ? "0123456789" : "abcdefghijklmnopqrstuvwxyz", at));
    const std::string word(cell.substr(at, end - at));
    at = std::max(end, at + 1);
    if (digits && word.size() == 8 && numbers.empty()) {
      numbers = {word.substr(0, 4), word.substr(4, 2), word.substr(6)};
    } else if (digits) {
      if (word.size() > 4) return {};
      numbers.push_back(word);
    } else if (word.size() >= 3) {
      const size_t found = kMonths.find(word.substr(0, 3));
      if (found != std::string_view::npos) named = static_cast<int>(found / 4 + 1);
    }
  }
  if (numbers.size() + (named > 0) != 3) return {};
  const auto date = [](const std::string& year, int month, int day) {
    if (year.size() % 2 != 0 || month > 12 || day > 31) return Date{};
    const int given = std::stoi(year);
    const int implied_century = given < 69 ? 2000 : 1900;
    const int century = year.size() == 4 ? 0 : implied_century;
    return std::chrono::year(century + given) / month / day;
  };
  const auto either_way = [](Date only) { return Readings{only, only}; };
  const int first = std::stoi(numbers[0]), second = std::stoi(numbers[1]);
  const bool year_first = numbers[0].size() == 4;
  if (named > 0) {
    return either_way(date(numbers[!year_first], named, year_first ? second : first));
  }
  if (year_first) return either_way(date(numbers[0], second, std::stoi(numbers[2])));
  const Date day_first = date(numbers[2], second, first);
  // Nobody who writes dots puts the month first.
  if (cell.find('.') < 3) return either_way(day_first);
  return {day_first, date(numbers[2], first, second)};
}

// One order of day and month must fit every row, and the other must not.
inline std::vector<Date> dates_in(const std::vector<Row>& rows, size_t column) {
  std::vector<Date> day_first, month_first;
  bool days_fit = true, months_fit = true;
  for (const Row& row : rows) {
    const Readings readings = readings_of(row.cell(column));
    if (!readings.any()) throw BadFile(row.line, quote(row.cell(column)) + " is not a date");
    days_fit &= readings.day_first.ok();
    months_fit &= readings.month_first.ok();
    if (!days_fit && !months_fit) {
      throw BadFile(row.line, quote(row.cell(column)) +
                                  " has its day and month the other way round from earlier rows");
    }
    day_first.push_back(readings.day_first);
    month_first.push_back(readings.month_first);
  }
  if (days_fit && months_fit && day_first != month_first) {
    throw BadFile("no date shows whether the day or the month comes first. Write them as 2024-01-31");
  }
  return days_fit ? day_first : month_first;
}

}  // namespace pairs
