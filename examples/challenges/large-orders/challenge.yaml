format: 1
title: Pick out the large orders
lesson: predication
summary: A filter whose branch is a coin toss.
brief: |
  A surveillance job looks at the day's orders and picks out the large ones. `large_orders` writes the position of every
  order of at least `limit` shares to `found`, in order, and returns how many there are.

  About half of the orders are large, in no pattern. `found` has room for every order, and whatever lies past the count
  that you return is ignored.
checked: [0, 1, 2, 3, 5, 8, 17, 33, 100, 1000]
timed: 2000000
pass: 1.6
stretch: 2.2
hints:
  - The loop does almost no work for an order. What does the CPU have to guess each time round, and how often is it right?
  - Would it do any harm to write a position to `found` for an order that turns out to be small?
  - Always write the position at `found[count]`. Then add the comparison's result, 0 or 1, to `count`.
explanation: |
  The original's `if` goes each way half of the time, so the predictor is wrong on about every second order, and each
  miss costs more than the rest of the loop.

  The solution writes every position, and moves on only past those that it wants to keep. A small order's position is
  overwritten by the next. The decision has become arithmetic, and there is nothing left to guess.
