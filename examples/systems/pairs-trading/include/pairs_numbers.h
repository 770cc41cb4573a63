// A column of prices, with decimal points or decimal commas.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>

#include "pairs_csv.h"

namespace pairs {

inline bool is_missing(std::string_view cell) {
  for (const char* word : {"", "null", "na", "n/a", "#n/a", "nan", "none", "-", "--", "."}) {
    if (cell == word) return true;
  }
  return false;
}

// Nothing if it is no number with that decimal mark. The other mark may part
// its thousands.
inline std::optional<double> number_in(std::string cell, char decimal) {
  std::erase_if(cell, [](char letter) { return letter == '$' || letter == ' ' || letter == '\''; });
  const char thousands = decimal == '.' ? ',' : '.';
  const size_t whole = std::min(cell.find(decimal), cell.size());
  if (const size_t first = cell.find(thousands); first != std::string::npos) {
    const size_t lead = first - cell.starts_with('-');
    if (first > whole || lead < 1 || lead > 3 || cell[first - lead] == '0') return {};
    for (size_t at = first; at <= cell.size(); ++at) {
      const bool due = at <= whole && (at - first) % 4 == 0;
      if (at == whole ? !due : due != (cell[at] == thousands)) return {};
    }
    std::erase(cell, thousands);
  }
  std::ranges::replace(cell, ',', '.');
  double value = 0;
  const char* end = cell.data() + cell.size();
  const auto [stop, error] = std::from_chars(cell.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return {};
  return value;
}

// One decimal mark must fit every row. If both do, as with 1,234, the file's
// delimiter decides where it can.
inline std::vector<double> numbers_in(const std::vector<Row>& rows, size_t column,
                                      char delimiter) {
  std::vector<double> by_point, by_comma;
  std::string doubtful;
  for (size_t at = 0; at < rows.size(); ++at) {
    const std::string cell = rows[at].cell(column);
    const auto point = number_in(cell, '.'), comma = number_in(cell, ',');
    if (!point && !comma) throw BadFile(rows[at].line, quote(cell) + " is not a price");
    if (point && by_point.size() == at) by_point.push_back(*point);
    if (comma && by_comma.size() == at) by_comma.push_back(*comma);
    if (by_point.size() <= at && by_comma.size() <= at) {
      throw BadFile(rows[at].line, quote(cell) + " has another decimal mark than earlier rows");
    }
    if (point != comma) doubtful = cell;
  }
  if (by_comma.size() < rows.size() || doubtful.empty()) return by_point;
  if (by_point.size() < rows.size()) return by_comma;
  const bool has_comma = doubtful.find(',') != std::string::npos;
  if (has_comma == (delimiter == ';')) return has_comma ? by_comma : by_point;
  throw BadFile("in " + quote(doubtful) +
                " the mark could be a decimal or part the thousands. Save prices with two decimals");
}

}  // namespace pairs
