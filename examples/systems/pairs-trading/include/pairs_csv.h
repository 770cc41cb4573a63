// A text file as rows of cells, whatever saved it.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pairs {

// What is wrong with a file, in words for whoever gave it.
struct BadFile : std::runtime_error {
  using std::runtime_error::runtime_error;
  BadFile(size_t line, const std::string& what)
      : std::runtime_error("line " + std::to_string(line) + ": " + what) {}
};

struct Row {
  size_t line;
  std::vector<std::string> cells;  // In lower case, and trimmed.

  std::string cell(size_t at) const { return at < cells.size() ? cells[at] : ""; }
};

// A cell as a message shows it.
inline std::string quote(std::string cell) {
  if (cell.size() > 40) cell = cell.substr(0, 40) + "...";
  for (char& letter : cell) letter = letter < ' ' || letter > '~' ? '?' : letter;
  return '"' + cell + '"';
}

inline void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  size_t done = 0;
  for (size_t at = 0; (at = text.find(from, done)) != std::string::npos;) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done > 0) text = result.append(text, done);
}

// Dates, numbers and the headings that we know are ASCII, so no more of an
// encoding is needed than this.
inline std::string plain_text(std::string bytes) {
  const bool little = bytes.starts_with("\xFF\xFE") ||
      (bytes.size() > 3 && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0);
  if (little || bytes.starts_with("\xFE\xFF")) {
    std::string narrow;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
      const char low = bytes[at + !little], high = bytes[at + little];
      narrow += high != 0 ? ' ' : low;
    }
    bytes = narrow;
  }
  if (bytes.find('\0') != std::string::npos) {
    throw BadFile("it is not text. Save it as CSV");
  }
  // Byte-order marks, spaces that do not break, and the euro and pound signs.
  for (const char* gap : {"\xEF\xBB\xBF", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xE2\x82\xAC",
                          "\xC2\xA3", "\xC2\xA0", "\xA0", "\xA3", "\x80"}) {
    replace_all(bytes, gap, " ");
  }
  replace_all(bytes, "\r\r\n", "\n");
  replace_all(bytes, "\r\n", "\n");
  std::erase(bytes, '\x1A');  // An old mark for the end of a file.
  for (char& letter : bytes) {
    if (letter == '\r') letter = '\n';
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return bytes + '\n';
}

// Rows with nothing in them are left out, as are empty cells at a row's end.
inline std::vector<Row> split(std::string_view text, char delimiter, size_t most) {
  std::vector<Row> rows;
  Row row{1, {}};
  std::string cell;
  bool quoted = false;
  for (size_t at = 0, line = 1; at < text.size() && rows.size() < most; ++at) {
    const char letter = text[at];
    line += letter == '\n';
    if (letter == '"' && (quoted || cell.empty() || text[at - 1] == '"')) {
      quoted = !quoted;
    } else if (quoted || (letter != delimiter && letter != '\n')) {
      if (!cell.empty() || (letter != ' ' && letter != '\t')) cell += letter;
    } else {
      row.cells.push_back(cell.substr(0, cell.find_last_not_of(" \t\n") + 1));
      cell.clear();
      if (letter != '\n') continue;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (!row.cells.empty()) rows.push_back(row);
      row = {line, {}};
    }
  }
  if (quoted && most == SIZE_MAX) throw BadFile(row.line, "a quotation mark is not closed");
  return rows;
}

// The one that splits the most rows. A comma gives way, as it may be a decimal.
inline char delimiter_of(std::string_view text) {
  char best = ',';
  ptrdiff_t most = 0;
  for (const char each : {',', '|', ';', '\t'}) {
    const auto is_split = [](const Row& row) { return row.cells.size() > 1; };
    const ptrdiff_t count = std::ranges::count_if(split(text, each, 200), is_split);
    if (count > 0 && count * 2 >= most) best = each;
    most = std::max(most, count);
  }
  return best;
}

}  // namespace pairs
