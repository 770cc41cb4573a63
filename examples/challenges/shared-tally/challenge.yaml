format: 1
title: Tally two feeds
lesson: locks-and-atomics
summary: Two threads that spend their time in each other's way.
brief: |
  Trades arrive on two feeds, and each feed has a thread to read it. For each venue, `tally` returns the shares traded,
  the number of trades, and the size of the largest. Nobody looks at the tallies until it returns.

  Venues are numbered from 0 to 15, and both feeds carry trades from all of them. A feed may be empty. You have two
  cores. Keep `Trade`, `Tallies` and the fields of `Tally` as they are.
flags: -pthread
cores: 2
checked: [0, 1, 2, 3, 5, 8, 17, 33, 100, 1000]
timed: 1300000
pass: 3
stretch: 5
hints:
  - What does a trade cost, apart from its two additions and a comparison? What can the other thread do meanwhile?
  - Atomics would still send the cache lines back and forth between the cores. Do the threads need to share anything
    before the end?
  - Give each thread tallies of its own, and no lock. After `join`, merge the two. Think about how each field merges.
explanation: |
  The original takes a lock for every trade. That is two atomic operations even when it is free. Here it is in
  contention, so the lock and the tallies keep crossing between the cores, and a thread that loses may be put to sleep.

  The solution gives each piece of data one writer. Each thread keeps its tallies on its own stack, where they stay in
  its core's L1, and uses ordinary additions. The threads meet only once, at `join`, which also makes the other thread's
  results safe to read.
