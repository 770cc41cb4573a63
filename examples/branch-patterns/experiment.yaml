format: 1
title: A random pattern that repeats
axes:
  x: Orders before the pattern repeats
  logX: true
  y: Time for 131,072 orders

cpp:
  files: [patterns.cpp]
  baseline: Repeating
  diff: [keep_large]
  claims:
    - says: The `if` is compiled to a conditional jump.
      assembly: { function: keep_large, line: "if (sizes[i]", has: "^j(?!mp)" }
    - says: Both arrangements keep the same orders.
      results: same
    - says: A pattern of 64 orders is within 1.6x of grouped data.
      time: { variant: Grouped/64, is: same, by: 1.6 }
    - says: Against a pattern 131,072 orders long, grouping is at least 2.5x faster.
      time: { variant: Grouped/131072, is: faster, by: 2.5 }
