// Lines of text over a channel, between terminals.
#include <csignal>
#include <iostream>

#include "ipc.h"

namespace {

constexpr const char* kUsage = R"(Usage: COMMAND NAME
  create     makes the channel, and keeps it until it is interrupted
  subscribe  prints each message, until the publishers have come and gone
  publish    waits for a subscriber, and sends each line of its input
  remove     removes a channel whose owner has died
)";

void create(const std::string& name) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int each : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, each);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  const ipc::Channel channel(
      name, {.longest = ipc::kLongestMessage, .slots = 64, .publishers = 6});
  std::cout << "The channel is open.\n" << std::flush;
  int caught = 0;
  sigwait(&signals, &caught);
}

void publish(const std::string& name) {
  ipc::Publisher publisher(name);
  while (publisher.subscribers() == 0) usleep(10'000);
  for (std::string line; std::getline(std::cin, line);) {
    publisher.send(std::as_bytes(std::span(line)));
  }
}

void subscribe(const std::string& name) {
  ipc::Subscriber subscriber(name);
  bool heard = false;
  const auto print = [&](const ipc::Message& message) {
    const auto* text = reinterpret_cast<const char*>(message.bytes.data());
    std::cout << std::string_view(text, message.bytes.size()) << '\n';
    heard = true;
  };
  for (;;) {
    const auto received = subscriber.receive(print, std::chrono::milliseconds(50));
    if (received == ipc::Received::kPublisherDied) std::cerr << "A publisher died.\n";
    if (received == ipc::Received::kMessages) continue;
    std::cout.flush();
    if (heard && subscriber.publishers() == 0 && subscriber.poll(print) == 0) return;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string command = argc == 3 ? argv[1] : "";
  if (command == "create") {
    create(argv[2]);
  } else if (command == "publish") {
    publish(argv[2]);
  } else if (command == "subscribe") {
    subscribe(argv[2]);
  } else if (command == "remove") {
    ipc::Channel::remove_stale(argv[2]);
  } else {
    std::cerr << kUsage;
    return 2;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
