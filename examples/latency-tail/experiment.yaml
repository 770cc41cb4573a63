format: 1
title: The rare slow append
kind: program
axes:
  y: Mean time for a timed append

cpp:
  files: [append.cpp]
  baseline: Growing
  diff: [session]
  claims:
    - says: An append can call the allocator.
      assembly: { function: session, has: "^call (operator new|.*realloc)" }
    - says: Both logs hold the same orders.
      results: same
    - says: At p99, an append to the reused log is at least 3x faster.
      tail: { variant: Reused, percentile: 99, is: faster, by: 3 }
