// A translator and an exchange for one client, in two threads of this process.
#pragma once

#include <functional>
#include <thread>

#include "client.h"

inline const std::vector<std::string> kSymbols = {"AAA", "BBB", "CCC"};

class Venue {
 public:
  // Each thread first calls `on_start`, with whether it is the translator.
  using Loop = void (*)(fix::Translator&, Socket, Socket);
  explicit Venue(Loop loop = translate, const std::function<void(bool)>& on_start = [](bool) {}) {
    const Socket back = Socket::listen();
    Socket link = Socket::connect(back.port());
    exchange_ = std::jthread([on_start, socket = back.accept()]() mutable {
      on_start(false);
      simulate(std::move(socket));
    });
    translator_ = std::jthread([this, loop, on_start, link = std::move(link)]() mutable {
      on_start(true);
      try {
        Socket client = front_.accept();
        fix::Translator translator(kSymbols, {}, utc());
        loop(translator, std::move(client), std::move(link));
      } catch (const std::system_error& error) {
        std::fprintf(stderr, "The translator has stopped: %s\n", error.what());
      }
    });
  }

  // In case no client came.
  ~Venue() { shutdown(front_.id(), SHUT_RDWR); }

  uint16_t port() const { return front_.port(); }

 private:
  Socket front_ = Socket::listen();
  std::jthread exchange_, translator_;
};
