// The parts of the gateway that stay as they were.
#pragma once

#include <algorithm>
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

[[gnu::noinline]] inline Order parse(const std::string& text) {
  const size_t first = text.find('|');
  const size_t second = text.find('|', first + 1);
  return {text.substr(0, first), std::stol(text.substr(first + 1)),
          std::stod(text.substr(second + 1))};
}

// The value of an option, summed over the prices that the stock may reach.
[[gnu::noinline]] inline double value_of(double strike) {
  double value = 0;
  for (int step = -12; step <= 12; ++step) {
    const double chance = std::exp(-step * step / 32.0) / 10;
    value += chance * std::max(0.0, 100 * std::exp(step * 0.05) - strike);
  }
  return value;
}

inline std::string symbol_of(int number) {
  return "S" + std::to_string(number % 120);
}

inline Account make_account() {
  Account account;
  for (int i = 0; i < 120; ++i) account.limits[symbol_of(i)] = 500;
  return account;
}

inline std::vector<std::string> make_messages() {
  std::vector<std::string> messages(200);
  for (int i = 0; i < 200; ++i) {
    messages[i] = symbol_of(7 * i) + '|' + std::to_string(i * 37 % 700) + '|' +
                  std::to_string(90 + i % 20);
  }
  return messages;
}
