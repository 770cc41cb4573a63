format: 1
title: An argument that is always 25
axes:
  y: Time for 1,000 prices

cpp:
  files: [ticks.cpp]
  baseline: Called
  diff: [to_tick_called, sum_inlined]
  claims:
    - says: The called function has to divide.
      assembly: { function: to_tick_called, has: ^div }
    - says: Inlined, the division becomes a multiplication.
      assembly: { function: sum_inlined, has: mul, lacks: ^div|^call }
    - says: Both give the same total.
      results: same
    - says: Inlined is at least 2x faster.
      time: { variant: Inlined, is: faster, by: 2 }
