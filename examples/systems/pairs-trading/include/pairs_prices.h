// Two files of daily prices, on the dates that they share.
#pragma once

#include <fstream>
#include <map>

#include "pairs_dates.h"
#include "pairs_numbers.h"

namespace pairs {

inline constexpr size_t kLargestFile = size_t{16} << 20;
inline constexpr double kLargestPrice = 1e15;

using History = std::map<Date, std::optional<double>>;

// Where the prices are, if this row is the headings.
inline std::optional<size_t> price_column(const Row& row) {
  if (row.cells.size() < 2) return {};
  for (const std::string_view wanted : {"adjclose", "adjustedclose", "close", "closelast",
                                        "closeprice", "closingprice", "price", "last"}) {
    for (size_t at = 0; at < row.cells.size(); ++at) {
      std::string letters = row.cells[at];
      std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
      if (letters == wanted) return at;
    }
  }
  return {};
}

inline std::optional<size_t> date_column(const Row& row) {
  for (size_t at = 0; at < row.cells.size(); ++at) {
    if (row.cells[at].size() < 40 && readings_of(row.cells[at]).any()) return at;
  }
  return {};
}

struct Table {
  std::vector<Row> rows;  // With no titles, headings or footnotes.
  size_t dates, prices;
};

inline Table table_of(const std::vector<Row>& all) {
  const auto headings = std::ranges::find_if(all, [](const Row& row) { return price_column(row).has_value(); });
  const bool headed = headings != all.end();
  const auto is_data = [](const Row& row) {
    const auto is_number = [](const std::string& cell) { return number_in(cell, '.') || number_in(cell, ','); };
    return row.cells.size() > 1 && date_column(row) && std::ranges::any_of(row.cells, is_number);
  };
  const auto first = std::find_if(headed ? headings : all.begin(), all.end(), is_data);
  if (first == all.end()) throw BadFile("no row has a date, such as 2024-01-31, and a price");
  const auto last = std::find_if(all.rbegin(), all.rend(), is_data).base();
  const size_t dates = date_column(*first).value_or(0);
  Table table{{}, dates, headed ? price_column(*headings).value_or(0) : size_t{dates == 0}};
  for (auto row = headed ? headings + 1 : all.begin(); row != all.end(); ++row) {
    // Without a digit where the date goes, it is a note, unless a price is
    // beside it in the middle of the table.
    const std::string date = row->cell(dates);
    const bool priced = std::ranges::any_of(row->cell(table.prices), is_digit);
    const bool dated = row->cells.size() > 1 ? std::ranges::any_of(date, is_digit)
                                             : !date.empty() && is_digit(date[0]);
    const bool inside = row < last;
    const bool early_data = dated && is_digit(date[0]) && row->cells.size() > 1;
    if (row < first ? !early_data : !dated && !(priced && inside)) continue;
    if (row->cells.size() > (headed ? headings->cells.size() : 2)) {
      if (!headed) throw BadFile("no column is headed Adj Close, Close or Price");
      throw BadFile(row->line, "it has more cells than there are headings. Does a number have a comma in it?");
    }
    table.rows.push_back(*row);
  }
  return table;
}

// Some sources write 0 or -1 for a day that has no price. Taken at its word, one
// such row is the largest move in the file, and decides every result.
inline void check_price(double price, const Row& row, size_t column) {
  const std::string cell = quote(row.cell(column));
  if (price <= 0) {
    throw BadFile(row.line, cell + " is not a price, as it is not above 0. If that day has none, leave the cell empty");
  }
  if (price > kLargestPrice) throw BadFile(row.line, cell + " is over the limit of 1e15 for a price");
}

inline History parse_history(const std::string& bytes) {
  const std::string text = plain_text(bytes);
  const char delimiter = delimiter_of(text);
  const Table table = table_of(split(text, delimiter, SIZE_MAX));
  const std::vector<Date> dates = dates_in(table.rows, table.dates);
  const auto lacks_price = [&](const Row& row) { return is_missing(row.cell(table.prices)); };
  std::vector<Row> priced = table.rows;
  std::erase_if(priced, lacks_price);
  const std::vector<double> prices = numbers_in(priced, table.prices, delimiter);

  History history;
  for (size_t at = 0, next = 0; at < dates.size(); ++at) {
    std::optional<double>& known = history[dates[at]];
    if (lacks_price(table.rows[at])) continue;
    check_price(prices[next], table.rows[at], table.prices);
    if (known && known != prices[next]) {
      throw BadFile(table.rows[at].line, iso(dates[at]) + " has two prices. Give one for each day");
    }
    known = prices[next++];
  }
  return history;
}

inline History read_history(const std::string& path) try {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (char part[4096]; file.read(part, sizeof part), file.gcount() > 0;) {
    bytes.append(part, file.gcount());
    if (bytes.size() > kLargestFile) throw BadFile("it is over the limit of 16 MiB");
  }
  if (!file.eof()) throw BadFile("there is no such file, or it cannot be read");
  return parse_history(bytes);
} catch (const BadFile& error) {
  throw BadFile(path + ": " + error.what() + ".");
}

struct Pair {
  std::vector<Date> dates;  // Oldest first.
  std::vector<double> a, b;
  size_t left_out = 0;  // Dates on which either has no price.
};

inline Pair align(const History& a, const History& b) {
  Pair pair;
  History all = a;
  all.insert(b.begin(), b.end());
  for (const auto& [date, unused] : all) {
    const auto price = [day = date](const History& history) {
      return history.contains(day) ? history.at(day) : std::nullopt;
    };
    const std::optional<double> first = price(a), second = price(b);
    if (!first || !second) continue;
    pair.dates.push_back(date);
    pair.a.push_back(*first);
    pair.b.push_back(*second);
  }
  if (pair.dates.empty()) throw BadFile("The two files have prices on none of the same dates.");
  pair.left_out = all.size() - pair.dates.size();
  return pair;
}

}  // namespace pairs
