#include <hotpath.h>

#include <cmath>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

struct Order {
  std::string symbol;
  long size;
  double strike;
};

struct Account {
  std::map<std::string, long> limits;
  std::unordered_map<std::string, long> positions;
};

[[gnu::noinline]] Order parse(const std::string& text) {
  const size_t first = text.find('|');
  const size_t second = text.find('|', first + 1);
  return {text.substr(0, first), std::stol(text.substr(first + 1)),
          std::stod(text.substr(second + 1))};
}

// The value of an option, summed over the prices that the stock may reach.
[[gnu::noinline]] double value_of(double strike) {
  double value = 0;
  for (int step = -12; step <= 12; ++step) {
    const double chance = std::exp(-step * step / 32.0) / 10;
    value += chance * std::max(0.0, 100 * std::exp(step * 0.05) - strike);
  }
  return value;
}

[[gnu::noinline]] bool allowed(const Account& account, const Order& order) {
  const auto limits = account.limits;
  return order.size <= limits.at(order.symbol);
}

[[gnu::noinline]] void book(Account& account, const Order& order) {
  account.positions[order.symbol] += order.size;
}

[[gnu::noinline]] long handle(Account& account, const std::string& message) {
  const Order order = parse(message);
  const double value = value_of(order.strike);
  if (!allowed(account, order)) return 0;
  book(account, order);
  return std::lround(value * order.size);
}

std::string symbol_of(int number) { return "S" + std::to_string(number % 120); }

Account make_account() {
  Account account;
  for (int i = 0; i < 120; ++i) account.limits[symbol_of(i)] = 500;
  return account;
}

std::vector<std::string> make_messages() {
  std::vector<std::string> messages(200);
  for (int i = 0; i < 200; ++i) {
    messages[i] = symbol_of(7 * i) + '|' + std::to_string(i * 37 % 700) + '|' +
                  std::to_string(90 + i % 20);
  }
  return messages;
}

int main() {
  Account account = make_account();
  const std::vector<std::string> messages = make_messages();
  for (int turn = 0; turn < 20; ++turn) {
    long total = 0;
    const int64_t start = hotpath::now();
    for (int lap = 0; lap < 25; ++lap) {
      for (const auto& message : messages) total += handle(account, message);
    }
    hotpath::time("Order", (hotpath::now() - start) / (25.0 * messages.size()));
    hotpath::checksum("Order", total);
  }
}
