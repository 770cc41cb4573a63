format: 1
title: Police the flows
lesson: swiss-tables
summary: One lookup for each packet, and it is nearly all of the time.
brief: |
  A firewall gives every flow a quota of bytes. A flow is all the packets from one source to one destination, so the
  replies are another flow. `over_quota` counts the packets after which their flow's total is above `quota`.

  An address can be any 32-bit number, even zero. There are up to tens of thousands of flows, and their packets are
  mixed in no pattern. A flow's total fits in an `int`. Keep `Packet` as it is. You may use Abseil: include a header
  such as `<absl/container/flat_hash_map.h>`.
checked: [0, 1, 2, 3, 5, 8, 17, 33, 100, 1000, 5000]
timed: 400000
pass: 4
stretch: 8
hints:
  - A `std::map` is a tree. How many nodes does a lookup visit, and can the CPU guess which way it will turn at each?
  - Nothing here needs the flows to be sorted, so a hash table will do. Which kind follows the fewest pointers?
  - Use `absl::flat_hash_map`. For its key, put the source in the top half of a 64-bit number, and the destination in
    the bottom half.
explanation: |
  A `std::map` keeps its keys sorted, which we never needed. A lookup goes down a dozen or more nodes. Each load needs
  the one before, and each turn is a coin toss.

  `std::unordered_map` is a good first step, but it still divides, and follows pointers to nodes. The Swiss table keeps
  its entries in one flat array. It checks sixteen control bytes at once, and the first key that it reads is nearly
  always the right one. With little to guess wrongly, the CPU can overlap the lookups of several packets.
