format: 1
title: Find the gateway's hot spots
lesson: profiling
summary: Three small steps for each order, and the time is not where it seems.
brief: |
  A gateway works out the margin, or deposit, that a batch of orders needs. Order `i` is for `shares[i]` shares of
  `symbols[i]`, at `prices[i]`. `totalMargin` skips any order whose symbol is not one to five capitals from A to Z, and
  adds up the margins of the rest.

  A symbol is never `null`, but can be any other string. Nearly all are valid. Shares and prices are positive, and the
  total fits in a `long`. The logger is at its usual level, `INFO`, so it prints nothing from `fine`.
flags: -XX:+UseSerialGC
checked: [0, 1, 2, 3, 5, 8, 17, 50, 100, 1000]
timed: 70000
pass: 2
stretch: 8
hints:
  - Do not guess. Take out one of the three steps at a time in a benchmark of your own, and see what each was costing.
  - The logger throws the message away. But what has happened before `fine` is called? When that is mended, measure
    again.
  - Ask `LOG.isLoggable(Level.FINE)` before you make the text. Then replace `matches`, which compiles its pattern on
    every call, with a loop over the characters.
explanation: |
  The loop in `marginFor` is the obvious suspect, and it is the least of the three. The hot spot is `note`. Arguments
  are worked out before a call, so it formats a message for every order, only for the logger to drop it.

  With that mended, the shares change, and most of what is left is in `isValid`. `String.matches` compiles its pattern
  and makes a matcher every time, where a short loop will do. By Amdahl's law, mending that first would have gained
  little. Mending it second gains a lot.
