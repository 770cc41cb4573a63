// A FIX client that sends one order at a time, and waits for what becomes of it.
#pragma once

#include "serving.h"

class Client {
 public:
  // It shows each message that it sends, and each read.
  explicit Client(Socket socket, void (*show)(const char*, std::string_view) = nullptr)
      : socket_(std::move(socket)), show_(show) {
    session_.log_on(std::chrono::seconds(30));
    until([&] { return session_.active(); }, [](fix::Message&) {});
  }

  // Returns how many shares were filled.
  int64_t place(const fix::Order& order) {
    const fix::Time now = utc();
    session_.tick(now);
    session_.send('D', fields_of(order, now));
    std::optional<int64_t> filled;
    until([&] { return filled.has_value(); }, [&](fix::Message& report) {
      if (report.whole(fix::kLeavesQty) == 0) filled = report.whole(fix::kCumQty);
    });
    return filled.value_or(0);
  }

  void log_out() {
    session_.log_out();
    until([&] { return session_.closed(); }, [](fix::Message&) {});
  }

 private:
  void until(auto done, auto application) {
    while (!done()) {
      if (show_ && !session_.out.bytes.empty()) show_("sent", session_.out.bytes);
      const bool open = socket_.write(session_.out.bytes) && !session_.closed();
      const std::string_view bytes = open ? socket_.read() : "";
      if (bytes.empty()) throw std::runtime_error("The translator has ended the session.");
      if (show_) show_("read", bytes);
      session_.receive(bytes, utc(), application);
      if (session_.rejected()) throw std::runtime_error("The translator has rejected a message.");
    }
  }

  Socket socket_;
  void (*show_)(const char*, std::string_view);
  fix::Session session_{"CLIENT", fix::kOurName, utc()};
};

// For people, with | for the byte that ends each field, and the body on a line of its own.
inline void print_fix(const char* verb, std::string_view bytes) {
  std::string text;
  for (size_t at = 0, end = 0; at < bytes.size(); at = end + 1) {
    end = std::min(bytes.find(fix::kEnd, at), bytes.size());
    const std::string_view field = bytes.substr(at, end - at);
    if (at > 0 && field.starts_with("8=")) text += "\n     ";
    text.append(field).append(field.starts_with("56=") ? "|\n       " : "|");
  }
  std::printf("%s %s\n", verb, text.c_str());
}
