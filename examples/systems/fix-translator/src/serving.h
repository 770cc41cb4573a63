// The translator and the exchange on sockets, each until its connection ends.
#pragma once

#include <poll.h>

#include "fix_translator.h"
#include "loopback.h"
#include "native_exchange.h"

inline fix::Time utc() {
  using namespace std::chrono;
  return floor<milliseconds>(system_clock::now());
}

inline void translate(fix::Translator& translator, Socket client,
                      Socket exchange) {
  pollfd waits[] = {{client.id(), POLLIN, 0}, {exchange.id(), POLLIN, 0}};
  while (!translator.closed()) {
    const int ready = poll(waits, 2, 100);
    const fix::Time now = utc();
    if (ready > 0 && waits[0].revents != 0) {
      const std::string_view bytes = client.read();
      if (bytes.empty()) return;
      translator.from_client(bytes, now);
    }
    if (ready > 0 && waits[1].revents != 0) {
      const std::string_view bytes = exchange.read();
      if (bytes.empty()) translator.exchange_failed();
      translator.from_exchange(bytes, now);
    }
    translator.tick(now);
    if (!exchange.write(translator.to_exchange)) translator.exchange_failed();
    if (!client.write(translator.to_client)) return;
  }
}

inline void simulate(Socket link) {
  native::Exchange exchange;
  for (std::string_view bytes; !exchange.closed && !(bytes = link.read()).empty();) {
    exchange.receive(bytes, utc());
    if (!link.write(exchange.out)) return;
  }
}
