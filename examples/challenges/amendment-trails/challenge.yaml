format: 1
title: Trace the amendments
lesson: interleaving
summary: A loop of a few instructions that spends its time waiting.
brief: |
  To amend an order, a trader replaces it with a new one. `replaces[n]` is the number of the order that order `n`
  replaced, or `n` itself if it replaced none. `trace_back` changes each number in `orders` to that of the order which
  began its trail.

  An order can only replace an earlier one, so every trail ends. In the timed input there are millions of orders, of
  which thousands are traced. A trail there has a few dozen hops, each to a far part of `replaces`, and trails seldom
  meet. `orders` can have any length, and may name an order twice.
checked: [0, 1, 2, 3, 5, 8, 17, 33, 100, 259, 1000]
timed: 8000000
pass: 2.5
stretch: 4
hints:
  - Each hop is a cache miss, and gives the address of the next. How many misses are on their way at once?
  - One trail cannot be hurried. But the next trail has nothing to do with this one.
  - Take a burst of a few dozen orders, and move each of them back by one hop. Repeat until none of them moves. A trail
    that has ended stays where it is, so it needs no `if`.
explanation: |
  Along one trail, each load needs the one before, so the original waits for one miss at a time. The CPU cannot start on
  the next trail either, as it does not know when this one will end.

  The solution interleaves a burst of trails. The loads of its inner loop do not depend on each other, and no branch
  depends on any one of them, so their misses overlap. That is memory-level parallelism. Each miss takes as long as it
  did, but many are waited for together.
