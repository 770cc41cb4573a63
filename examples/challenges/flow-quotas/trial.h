#include <cstdint>
#include <ranges>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  std::vector<Packet> packets;
  int quota;

  Trial(hotpath::Dice& dice, int size) : packets(size), quota(100 * dice.between(10, size < 100 ? 20 : 200)) {
    const auto address = [&] { return static_cast<std::uint32_t>(size < 100 ? dice.between(0, 3) : dice.next()); };
    std::vector<Packet> flows;
    for (int pair = 0; pair <= size / 40; ++pair) {
      const std::uint32_t client = address();
      const std::uint32_t server = pair > 0 && dice.one_in(2) ? flows.front().destination : address();
      flows.push_back({client, server, 0});
      flows.push_back({server, client, 0});
    }
    for (Packet& packet : packets) {
      packet = flows[dice.between(0, static_cast<int>(flows.size()) - 1)];
      packet.bytes = 100 * dice.between(1, 15);
    }
  }

  void describe(hotpath::Script& given) const {
    given.put("sources", packets | std::views::transform(&Packet::source));
    given.put("destinations", packets | std::views::transform(&Packet::destination));
    given.put("bytes", packets | std::views::transform(&Packet::bytes));
    given.put("quota", quota);
  }

  void run(hotpath::Script& answer) const { answer.put("count", over_quota(packets, quota)); }
};
