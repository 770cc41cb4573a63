// Gives any bytes to both parsers, in every place where a peer could.
#pragma once

#include "desk.h"

// A block of the heap of exactly that size, so that a sanitizer sees any overrun.
inline void in_pieces(std::string_view bytes, size_t piece, const auto& take) {
  for (size_t at = 0; at < bytes.size(); at += piece) {
    const std::string_view part = bytes.substr(at, piece);
    const std::vector<char> exact(part.begin(), part.end());
    take(std::string_view(exact.data(), exact.size()));
  }
}

// Throws if a reply is ill formed, or depends on how the bytes were split.
// Returns how many replies there were.
inline size_t fuzz(std::string_view bytes) {
  // Chance would hardly ever get a length and a checksum right.
  std::string mended;
  for (size_t at = 0, end = 0; at < bytes.size(); at = end + 1) {
    end = std::min(bytes.find('\n', at), bytes.size());
    mended += sealed(std::string(bytes.substr(at, end - at)));
  }
  const auto answers = [&](size_t piece) {
    Desk desk(bytes.size() % 8 != 0);
    const auto from_client = [&](std::string_view part) { desk.translator.from_client(part, kNoon); };
    in_pieces(mended, piece, from_client);
    in_pieces(bytes, piece, from_client);
    if (bytes.starts_with('\2')) from_client(sealed(headed("D", 2, kOrder)));
    in_pieces(bytes, piece, [&](std::string_view part) {
      desk.translator.from_exchange(part, kNoon);
      desk.exchange.receive(part, kNoon);
    });
    return std::tuple(desk.replies(), desk.translator.to_exchange, desk.exchange.out);
  };
  const auto whole = answers(SIZE_MAX / 2);
  if (whole != answers(1 + bytes.size() % 13)) throw std::logic_error("splitting changed the answers");
  return std::get<0>(whole).size();
}

inline std::vector<std::string> fuzz_seeds() {
  native::NewOrder order{.client_id = "1", .instrument = 1, .side = 1, .quantity = 100, .price = fix::kOne};
  const std::string sent(native::bytes_of(order));
  native::Exchange exchange;
  exchange.receive(std::string(native::bytes_of(native::Logon{})) + sent, kNoon);
  return {headed("D", 2, kOrder + "95=3|96=a|b|") + "\n" + headed("1", 3, "112=x|") + "\n" + headed("2", 4, "7=1|16=0|"),
          headed("4", 2, "123=Y|36=5|43=Y|122=20240131-11:00:00|") + "\n" + headed("5", 5),
          headed("A", 1, "98=0|108=1|141=Y|"), sealed(headed("D", 2, kOrder)), sent + sent, exchange.out};
}
