#include <cstdio>

#include "venue.h"

namespace {

constexpr const char* kUsage = R"(Usage:
  demo                                  all three in one process
  exchange PORT                         a port of 0 is any that is free
  translator PORT EXCHANGE_PORT [SYMBOL...]
  client PORT buy|sell QUANTITY SYMBOL PRICE
)";

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

int64_t needed(std::optional<int64_t> value, const std::string& word, const char* what) {
  if (!value) throw UsageError('"' + word + "\" is not " + what + '.');
  return *value;
}

uint16_t port_in(const std::string& word) {
  const auto port = fix::whole_in(word);
  return needed(port < 65'536 ? port : std::nullopt, word, "a port");
}

// Each connection gets a thread, and a session of its own.
[[noreturn]] void serve(uint16_t port, const std::function<void(Socket)>& work) {
  const Socket listener = Socket::listen(port);
  std::printf("Listening on 127.0.0.1:%d\n", listener.port());
  std::fflush(stdout);
  for (;;) {
    std::thread([work, socket = listener.accept()]() mutable {
      try {
        work(std::move(socket));
      } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
      }
    }).detach();
  }
}

int trade(uint16_t port, const fix::Order& order) {
  Client client(Socket::connect(port), print_fix);
  const int64_t filled = client.place(order);
  client.log_out();
  std::printf("Filled %ld of %ld.\n", filled, order.quantity);
  return filled == order.quantity ? 0 : 1;
}

}  // namespace

int main(int count, char** given) try {
  const std::vector<std::string> words(given + 1, given + count);
  const std::string command = words.empty() ? "" : words[0];
  if (command == "demo" && count == 2) return trade(Venue().port(), {"1", "AAA", fix::kBuy, 7500, 10'125 * fix::kOne / 100});
  if (command == "exchange" && count == 3) serve(port_in(words[1]), simulate);
  if (command == "translator" && count >= 4) {
    const std::vector symbols = count == 4 ? kSymbols : std::vector(words.begin() + 3, words.end());
    if (symbols.size() > native::kInstruments) throw UsageError("There may be 64 symbols.");
    serve(port_in(words[1]), [symbols, exchange = port_in(words[2])](Socket client) {
      fix::Translator translator(symbols, {}, utc());
      translate(translator, std::move(client), Socket::connect(exchange));
    });
  }
  if (command != "client" || count != 7 || (words[2] != "buy" && words[2] != "sell")) throw UsageError("Give a command.");
  const auto is_plain = [](char letter) { return letter > ' '; };
  if (!std::ranges::all_of(words[4], is_plain)) throw UsageError("A symbol is plain letters.");
  return trade(port_in(words[1]), {"1", words[4], words[2] == "buy" ? fix::kBuy : fix::kSell,
                                   needed(fix::whole_in(words[3]), words[3], "a quantity"),
                                   needed(fix::price_in(words[5]), words[5], "a price")});
} catch (const UsageError& error) {
  std::fprintf(stderr, "%s\n%s", error.what(), kUsage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
