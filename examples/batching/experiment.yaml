format: 1
title: Sending at once, or in batches of 32
kind: program
axes: { y: Work for a message }

cpp:
  files: [batching.cpp]
  baseline: AtOnce
  diff: [send_all]
  claims:
    - { says: Both send the same number of bytes., results: same }
    - says: In batches, a message takes at least 8x less work.
      time: { variant: Batched, is: faster, by: 8 }
    - says: In batches, the median message waits at least 20x longer.
      latency: { of: Batched, percentile: 50, exceeds: AtOnce, by: 20 }
