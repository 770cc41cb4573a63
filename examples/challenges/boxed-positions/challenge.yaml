format: 1
title: Net the positions
lesson: allocation
summary: A map of boxed numbers that allocates on every trade.
brief: |
  `netPositions` adds up the day's trades. Trade `i` is for `quantities[i]` shares of instrument `instruments[i]`, and a
  sale is negative. It returns each instrument's net position, indexed by instrument.

  Instruments are numbered from 0 to `count - 1`, and there are at most a few thousand. A position can be too large for
  an `int`.
flags: -XX:+UseSerialGC
checked: [0, 1, 2, 3, 5, 8, 17, 100, 1000]
timed: 2000000
pass: 3
stretch: 5
hints:
  - Read the bytecode of the first loop. How many objects can one trade create?
  - A map is for keys that could be anything. What do you know about these keys?
  - The array that you return can hold the running totals from the start.
explanation: |
  `Integer.valueOf` and `Long.valueOf` keep only small values ready, so nearly every trade in the original creates a key
  and two totals that are garbage a moment later. It also hashes, and follows pointers from the table to an entry to a box.

  The keys are small and dense, so an array is the whole map. A trade becomes one addition in memory that fits the
  first-level cache, and the loop allocates nothing.
