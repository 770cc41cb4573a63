format: 1
title: Counting instead of copying
axes:
  y: Time for 100,000 orders

cpp:
  files: [count.cpp]
  baseline: Shuffled
  diff: [count_large]
  claims:
    - says: Several orders are compared at once, with no jump on the outcome.
      assembly: { function: count_large, has: pcmpgtd, lacks: "^j[lg]" }
    - says: Both arrangements give the same count.
      results: same
    - says: The arrangement changes the time by under 15%.
      time: { variant: Grouped, is: same, by: 1.15 }
