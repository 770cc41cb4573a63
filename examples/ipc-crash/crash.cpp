#include <cstdio>
#include <string_view>

#include "child.h"
#include "ipc.h"

void publish() {
  ipc::Publisher publisher("orders");
  for (const std::string_view order : {"buy 100", "sell 250", "buy 75000"}) {
    const auto room = publisher.claim(order.size());
    for (size_t i = 0; i < order.size(); ++i) {
      if (i == 8) raise(SIGKILL);  // It has written "buy 7500".
      room[i] = std::byte(order[i]);
    }
    publisher.commit();
  }
}

int main() try {
  const ipc::Channel channel("orders");
  ipc::Subscriber subscriber("orders");
  const Child publisher(publish);  // Another process.

  const auto print = [](ipc::Message message) {
    std::printf("Received \"%.*s\"\n", int(message.bytes.size()),
                reinterpret_cast<const char*>(message.bytes.data()));
  };
  auto last = ipc::Received::kMessages;
  while (last == ipc::Received::kMessages) {
    last = subscriber.receive(print, std::chrono::seconds(1));
  }
  const bool died = last == ipc::Received::kPublisherDied;
  std::puts(died ? "The publisher died." : "Nothing more came.");
} catch (const std::exception& error) {
  std::puts(error.what());
}
