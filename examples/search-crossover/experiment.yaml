format: 1
title: Scanning or bisecting a list of prices
axes:
  x: Size of the list (levels)
  logX: true
  y: Time for one search

cpp:
  files: [search.cpp]
  flags: -O3
  baseline: Bisect
  simulate: true
  diff: [bisect, scan]
  claims:
    - says: "`scan` compares several levels in one instruction."
      assembly: { function: scan, has: ^pcmpgtd }
    - says: Both find the same places.
      results: same
    - says: With 16 levels, Scan is faster.
      time: { variant: Scan/16, is: faster }
    - says: With 4,096 levels, Scan is at least 2x slower.
      time: { variant: Scan/4096, is: slower, by: 2 }
  notes:
    - function: scan
      match: ^pcmpgtd
      says: Four levels are compared with the price at once.
