// A translator and an exchange with no sockets, and a client that is only text.
#pragma once

#include <map>

#include "fix_translator.h"
#include "native_exchange.h"

using Reply = std::map<int, std::string>;

inline const fix::Time kNoon = std::chrono::sys_days(std::chrono::year(2024) / 1 / 31) + std::chrono::hours(12);
inline const std::string kOrder = "11=a|55=AAA|54=1|60=20240131-12:00:00|38=100|40=2|44=10.5|";

// Written apart from the library's writer. `fields` has | for the delimiter.
inline std::string sealed(std::string fields, int wrong_length = 0, const std::string& version = "FIX.4.4") {
  fields = "8=" + version + "|9=" + std::to_string(static_cast<int>(fields.size()) + wrong_length) + "|" + fields;
  std::ranges::replace(fields, '|', '\1');
  unsigned sum = 0;
  for (const unsigned char letter : fields) sum += letter;
  return fields + "10=" + std::to_string(1000 + sum % 256).substr(1) + '\1';
}

inline std::string headed(const std::string& type, int number, const std::string& body = "") {
  return "35=" + type + "|34=" + std::to_string(number) + "|49=ME|56=TRANSLATOR|52=20240131-12:00:00|" + body;
}

inline std::string with(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// Throws unless they are all well formed.
inline std::vector<Reply> replies_in(const std::string& bytes) {
  std::vector<Reply> all;
  for (std::string_view rest = bytes; !rest.empty();) {
    const fix::Frame next = fix::frame(rest);
    if (next.kind != fix::Frame::kWhole || fix::Message(rest.substr(0, next.size)).fault()) throw std::logic_error(bytes);
    Reply& reply = all.emplace_back();
    for (size_t at = 0; at < next.size; at = rest.find('\1', at) + 1) {
      const size_t value = rest.find('=', at) + 1;
      reply[std::stoi(std::string(rest.substr(at, value - at)))] = rest.substr(value, rest.find('\1', value) - value);
    }
    rest.remove_prefix(next.size);
  }
  return all;
}

struct Desk {
  explicit Desk(bool logs_on = true, native::Limits limits = {}) : translator({"AAA", "BBB"}, limits, kNoon) {
    if (logs_on) send("A", "98=0|108=30|");
  }

  std::vector<Reply> replies() { return replies_in(std::exchange(translator.to_client, "")); }

  std::vector<Reply> feed(std::string_view bytes) {
    translator.from_client(bytes, kNoon);
    exchange.receive(std::exchange(translator.to_exchange, ""), kNoon);
    translator.from_exchange(std::exchange(exchange.out, ""), kNoon);
    return replies();
  }

  std::vector<Reply> send(const std::string& type, const std::string& body = "") {
    return feed(sealed(headed(type, next++, body)));
  }

  fix::Translator translator;
  native::Exchange exchange;
  int next = 1;
};

// Those of the fields that each has, as "35=8 39=2; 35=0".
inline std::string said(const std::vector<Reply>& replies, const std::vector<int>& tags = {}) {
  std::string text;
  for (const Reply& reply : replies) {
    text += (text.empty() ? "35=" : "; 35=") + reply.at(35);
    for (const int tag : tags) {
      if (reply.contains(tag)) text += " " + std::to_string(tag) + "=" + reply.at(tag);
    }
  }
  return text;
}
