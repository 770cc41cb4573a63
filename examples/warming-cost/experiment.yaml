format: 1
title: When the signal comes in the middle of a dummy run
kind: program

cpp:
  files: [collisions.cpp]
  diff: [react]
  claims:
    - { says: The real orders take the same path in all three., results: same }
    - says: Warming everything at once makes the median order at least 8x later.
      latency: { of: AllAtOnce, percentile: 50, exceeds: NoWarming, by: 8 }
    - says: It is at least 8x later than with warming in small steps, too.
      latency: { of: AllAtOnce, percentile: 50, exceeds: InSips, by: 8 }
