format: 1
title: Testing for the hot case first
axes: { x: Set to one type (%), y: "Time for 50,000 messages" }

cpp:
  files: [hoisting.cpp]
  diff: [apply_switch, apply_hoisted]
  claims:
    - { says: Both give the same book., results: same }
    - says: With 99% of one type, hoisting it is at least 1.3x faster.
      time: { variant: Hoisted/99, is: faster, by: 1.3 }
