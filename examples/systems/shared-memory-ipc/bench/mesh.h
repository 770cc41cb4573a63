// Fan-in and fan-out: every publisher sends to every subscriber.
#pragma once

#include "processes.h"
#include "transports.h"

template <typename Link>
double ns_for_a_delivery(size_t publishers, size_t subscribers, size_t size, uint64_t each) {
  const Link link{size, uint32_t(publishers)};
  // Not atomic: one process writes it, and we read it after that has ended.
  const Shared<int64_t> elapsed;
  in_processes(publishers + subscribers, [&](size_t member, const auto& meet) {
    if (member < publishers) {
      typename Link::Sender sender(link);
      meet();
      if (member == 0) *elapsed = -hotpath::now();
      meet();
      for (uint64_t i = 0; i < each; ++i) sender.send(i);
      meet();
      if (member == 0) *elapsed += hotpath::now();
      return;
    }
    typename Link::Receiver receiver(link);
    std::vector<uint64_t> next(publishers);
    const auto check = [&](ipc::Message message) {
      if (read_message(message.bytes) != next[message.publisher]++) {
        throw std::runtime_error("Messages were lost or reordered.");
      }
    };
    meet();
    meet();
    for (const uint64_t& count : next) {
      while (count < each) receiver.own.receive(check);
    }
    meet();
  });
  return double(*elapsed) / double(publishers * subscribers * each);
}

// Where processes outnumber cores, spinning would only stall them, so the
// subscribers block. That measures taking turns, and its name says so.
inline void time_mesh(size_t publishers, size_t subscribers, size_t size) {
  const size_t cores = hotpath::cores().size();
  const bool fits = publishers + subscribers <= cores;
  const uint64_t each = std::min<uint64_t>(200'000'000 / size, 500'000) / publishers / subscribers;
  const double ns = fits ? ns_for_a_delivery<Spinning>(publishers, subscribers, size, each)
                         : ns_for_a_delivery<Blocking>(publishers, subscribers, size, each);
  const std::string name = std::to_string(publishers) + " by " + std::to_string(subscribers) +
                           (fits ? "" : ", sharing " + std::to_string(cores) + " cores");
  hotpath::Plot{"Mesh rate", "Bytes in a message", "Millions delivered a second"}.add(name, double(size), 1000 / ns);
  hotpath::Plot{"Mesh bandwidth", "Bytes in a message", "Gb/s delivered"}.add(name, double(size), 8 * double(size) / ns);
}
