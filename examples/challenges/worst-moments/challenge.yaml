format: 1
title: Find the worst moments
lesson: memory-hierarchy
summary: Every number is read just once, and it still takes too long.
brief: |
  A risk system takes a snapshot of every account's profit, again and again through the day. `profits[moment][account]`
  is one of those numbers, and a loss is negative. `worstMoments` returns the lowest that each account reached.

  There is at least one snapshot, and there may be tens of thousands. Each has exactly `accounts` numbers, which is at
  most a few hundred. A profit can be any `int`.
flags: -XX:+UseSerialGC
checked: [1, 2, 3, 5, 8, 17, 33, 100]
timed: 24000
pass: 3
stretch: 5
hints:
  - Each snapshot is an array of its own. How far apart in memory are two numbers that are read one after the other?
  - A load brings in a whole cache line, with the profits of sixteen accounts. How many does the inner loop use?
  - Swap the loops. Take one snapshot at a time, and keep every account's lowest so far in the array that you return.
explanation: |
  The original walks down a column. Every read is in another array, so it fetches a cache line and uses one number of
  it. By the time that the next account wants the same line, it has been evicted from the nearer caches.

  The solution walks along the rows. It uses all of each line, and the prefetcher has the next one ready. The running
  results are small enough to stay in L1. And as the numbers lie side by side, the JIT can compare several at once.
