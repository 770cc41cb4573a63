// Price files as people save them.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <random>

#include "pairs_prices.h"

using namespace pairs;
using namespace std::chrono;

namespace {

const History kClean = {{2024y / 1 / 12, 998.5}, {2024y / 1 / 15, 1002.25}};

const std::vector<std::string> kSpellings = {
    "Date,Open,Close,Adj Close,Volume\n2024-01-12,1,2,998.5,7\n2024-01-15,1,2,1002.25,7",
    "\uFEFFDATE , close \r\n2024-01-15 , 1002.25\r\n\r\n2024-01-12,998.5\r\n,\r\n",
    "Kurse, Stand 16.01.2024\n\nDatum;Kurs\n12.01.2024;998,5\n15.01.2024;1.002,25\n",
    "sep=;\nDate;Close\r12/01/2024;998,50 \u20AC\r15/01/2024;1\u00A0002,25\r",
    "Date,Close/Last\n01/15/2024,\"$1,002.25\"\n1/12/24,$998.50\nSource: our desk\n",
    "Exported,2024-02-01,3\n\"Date\",\"Price\"\n\"Jan 12, 2024\",\"998.5\"\n\"15 January 2024\",\"1002.25\"\nMean,1000\n",
    "Price,Close,High\nTicker,X,X\nDate,,\n2024-01-12 00:00:00-05:00,998.5,1\n2024-01-15T00:00:00Z,1002.25,1\n",
    "Symbol\tDay\tClose\nX\t12-Jan-24\t998.5\nX\t15-Jan-24\t1.00225e3\nSymbol\tDay\tClose\nX\t15-Jan-24\t1002.25\n",
    "20240112|998.5\n20240115|1002.25\n",
    "Close,Date,Note\n998.5,2024/01/12,\"said \"\"up\"\",\nthen down\"\n1002.25,2024/1/15\n",
};

}  // namespace

TEST_CASE("every spelling reads as the clean file does") {
  for (const std::string& text : kSpellings) {
    CAPTURE(text);
    CHECK(parse_history(text) == kClean);
  }
  std::string little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char letter : kSpellings[0]) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  CHECK(parse_history(little) == kClean);
  CHECK(parse_history(big) == kClean);
}

TEST_CASE("what is wrong or ambiguous is refused, with the cause") {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"", "no row has a date"},
      {std::string("PK\3\4\0\0", 6), "not text"},
      {"Date,Close\n45303,1\n", "no row has a date"},
      {"Date,Close\n01/02/2024,1\n02/02/2024,2\n", "whether the day or the month"},
      {"Date,Close\n13/02/2024,1\n02/14/2024,2\n", "line 3: \"02/14/2024\" has its day and month the other way"},
      {"Date,Close\n2024-01-01,1\n2024-02-30,2\n", "line 3: \"2024-02-30\" is not a date"},
      {"Date,Close\n2024-13-01,1\n2024-02-01,2\n", "line 2: \"2024-13-01\" is not a date"},
      {"Date,Close\n2024-01-01,1\n,5\n2024-01-03,2\n", "line 3: \"\" is not a date"},
      {"Date,Close\n2024-01-01,1\n2024-01-02,12x\n", "line 3: \"12x\" is not a price"},
      {"Date,Close\n2024-01-01,12x\n2024-01-02,1\n", "line 2: \"12x\" is not a price"},
      {"Date,Close\n2024-01-01,1\n2024-01-02,inf\n", "is not a price"},
      {"Date,Close\n2024-01-01,1\n2024-01-02,0\n", "line 3: \"0\" is not a price, as it is not above 0"},
      {"Date;Close\n2024-01-01;0,00\n2024-01-02;1,5\n", "line 2: \"0,00\" is not a price, as it is not above 0"},
      {"Date,Close\n2024-01-01,null\n2024-01-02,-99\n", "line 3: \"-99\" is not a price, as it is not above 0"},
      {"Date,Close\n2024-01-01,1\n2024-01-02,1e200\n", "line 3: \"1e200\" is over the limit"},
      {"Date,Close\n2024-01-01,1,5\n", "more cells than there are headings"},
      {"Date,Close\n2024-01-01,\"1,234\"\n", "could be a decimal"},
      {"Date;Close\n2024-01-01;1.234\n", "could be a decimal"},
      {"Date;Close\n2024-01-01;1,5\n2024-01-02;1.5\n", "line 3: \"1.5\" has another decimal mark"},
      {"Date,Close\n2024-01-01,1\n2024-01-01,2\n", "2024-01-01 has two prices"},
      {"Date,Bid,Ask\n2024-01-01,1,2\n", "no column is headed"},
      {"Date,Close\n2024-01-01,\"1\n", "line 2: a quotation mark is not closed"},
  };
  for (const auto& [text, cause] : cases) CHECK_THROWS_WITH_AS(parse_history(text), doctest::Contains(cause), BadFile);
  CHECK_THROWS_WITH(read_history("/no/such.csv"), doctest::Contains("/no/such.csv: there is no such file"));
  CHECK_THROWS_WITH(read_history("/dev/zero"), doctest::Contains("limit of 16 MiB"));
}

TEST_CASE("only dates with both prices are used, and the others are counted") {
  const Pair pair = align(parse_history("Date,Close\n2024-01-01,null\n2024-01-02,2\n2024-01-03,null\n2024-01-04,4\n"),
                          parse_history("Date,Close\n2024-01-05,50\n2024-01-04,40\n2024-01-03,30\n2024-01-02,\n"));
  CHECK(pair.a == std::vector<double>{4});
  CHECK(pair.b == std::vector<double>{40});
  CHECK(pair.left_out == 4);
  CHECK_THROWS_WITH(align(kClean, parse_history("2020-01-01,1\n")), doctest::Contains("none of the same dates"));
}

TEST_CASE("any history comes back from any way of writing it") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const bool european = random() % 2 == 0;
    const char* layout = european ? "%3$02u.%2$02u.%1$d;%4$lu,%5$02lu\n" : "%2$u/%3$u/%1$d,%4$lu.%5$02lu\n";
    History history;
    std::vector<std::string> lines;
    for (sys_days day = sys_days(1990y / 1 / 1) + days(random() % 15000); lines.size() < 40; day += days(1)) {
      const Date date = day;
      const uint64_t cents = 1 + random() % 1'000'000;
      char line[64];
      std::snprintf(line, sizeof line, layout, static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                    static_cast<unsigned>(date.day()), cents / 100, cents % 100);
      lines.emplace_back(line);
      history[date] = static_cast<double>(cents) / 100;
    }
    std::ranges::shuffle(lines, random);
    std::string text;
    for (const std::string& line : lines) text += line;
    REQUIRE(parse_history(text) == history);
  }
}

TEST_CASE("a damaged file is read or refused, and nothing else") {
  std::mt19937 random(2);
  int refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text = kSpellings[random() % kSpellings.size()];
    for (int harm = 0; harm < 3; ++harm) text[random() % text.size()] = trial % 4 == 0 ? static_cast<char>(random()) : text[random() % text.size()];
    try {
      for (const auto& [date, price] : parse_history(text)) REQUIRE((date.ok() && std::isfinite(price.value_or(1)) && price.value_or(1) > 0));
    } catch (const BadFile&) {
      ++refused;
    }
  }
  CHECK(refused > 500);
  CHECK(refused < 4500);
}
