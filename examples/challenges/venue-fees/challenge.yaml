format: 1
title: Total the fees
lesson: compile-time-dispatch
summary: A tiny formula that costs far more than its arithmetic.
brief: |
  A broker wants to know what the day's orders would have cost at each of many venues. `total_fees` adds up the fees
  under one venue's tariff. A fee is a share of the order's value, rounded down, and a plan may give it a cap or a
  minimum.

  Values are from 1 to 1,000,000, rates are from 1 to 30, and limits are positive. The total fits in an `int`. There may
  be no orders at all. Keep `Plan` and `Tariff` as they are.
flags: -O3 -march=x86-64-v3
features: [avx2]
checked: [0, 1, 2, 3, 5, 8, 17, 33, 100, 1000]
timed: 45000
pass: 4
stretch: 8
hints:
  - The formula is the same for every order. Does the compiler know which one it is, when it compiles the loop?
  - A `std::function` hides its lambda behind a pointer, so the lambda cannot be inlined. Make the choice once, outside
    the loop.
  - Put the loop in a template that takes the formula as an argument. Call it from each case of the `switch`, with that
    case's lambda.
explanation: |
  A `std::function` is called through a pointer, much like a virtual function. The CPU guesses the target well enough.
  But the compiler cannot see past the call, so each order is handled by itself.

  Every lambda has a type of its own, so the solution's template makes a loop for each formula. The `switch` picks a
  loop once. With the formula inlined, the compiler vectorises that loop, and works out eight fees at a time.
