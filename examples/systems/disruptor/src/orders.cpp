#include <cstdio>

#include "disruptor.h"

struct Order {
  long quantity, price;  // The producer writes these,
  bool journalled;       // the journal this,
  bool allowed;          // and the risk check this.
};

int main() try {
  long sent = 0, refused = 0, early = 0, journal = 0;
  disruptor::Disruptor<Order> ring(1024);

  // A diamond: two stages side by side, and a third that waits for both.
  const auto journalled = ring.consume([&](Order& order) {
    journal = (31 * journal + order.quantity) % 1'000'003;
    order.journalled = true;
  });
  const auto checked = ring.consume([](Order& order) {
    order.allowed = order.quantity * order.price <= 50'000;
  });
  const auto send = [&](const Order& order) {
    if (!order.journalled) {
      ++early;
    } else if (order.allowed) {
      ++sent;
    } else {
      ++refused;
    }
  };
  ring.consume(send, {.after = {journalled, checked}});

  ring.start();
  for (long i = 0; i < 100'000; ++i) {
    // The slot holds an old order, so every field is written.
    ring.publish([&](Order& order) { order = {1 + i % 1000, 100, false, false}; });
  }
  ring.shutdown();  // Every order has now been through all three.

  std::printf("%ld sent, %ld refused, %ld before the journal had them\n", sent,
              refused, early);
  std::printf("The journal's checksum is %ld\n", journal);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
