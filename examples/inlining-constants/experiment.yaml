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
    - says: Inlined with an unknown tick, it still has to divide.
      assembly: { function: sum_unknown, has: ^div, lacks: ^call }
    - says: All three give the same total.
      results: same
    - says: Inlined is at least 2x faster.
      time: { variant: Inlined, is: faster, by: 2 }
    - says: With an unknown tick, inlining changes the time by under 1.6x.
      time: { variant: UnknownTick, is: same, by: 1.6 }
