format: 1
title: Draw the demand curve
lesson: data-layout
summary: A short loop over the order book, run once for every price.
brief: |
  Before an auction, an exchange shows how many shares would be bought at each of some trial prices. An order would buy
  at its own price, or at any lower one. `demand_at` writes the total for `prices[at]` to `demand[at]`.

  There are up to a few hundred trial prices, and many more orders. Neither is sorted. Prices are from 1 to 1,000,000,
  an order is for 1 to 1,000 shares, and a total fits in an `int`. Other programs share `Order`, so keep it as it is.
flags: -O3 -march=x86-64-v3
features: [avx2]
checked: [0, 1, 2, 3, 5, 8, 17, 33, 100, 1000]
timed: 120000
pass: 3
stretch: 6
hints:
  - How many bytes of an order does the inner loop use? How many does the CPU fetch, and how many times?
  - You cannot change `Order`, but you can make a copy in another shape. It is made once, and read for every price.
  - Copy the orders' prices into one array and their shares into another. Then run the same loop over those two.
explanation: |
  The loop needs 8 bytes of each order, and hauls in a whole cache line to get them. The book is too large for the
  nearer caches, so it is fetched all over again for every trial price.

  The solution pays for that once, to turn the two hot fields into a struct of arrays. Those are a sixteenth of the
  size, and every byte of them is used. There is a second prize: values that lie side by side can be loaded together,
  so the compiler handles eight orders at a time.
