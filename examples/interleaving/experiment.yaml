format: 1
title: A burst of packets, one by one or in stages
axes: { x: Flows, logX: true, y: Time for 32 packets }

cpp:
  files: [bursts.cpp, flows.h]
  flags: -DNDEBUG
  diff: [one_by_one, in_stages]
  claims:
    - says: The second stage asks for each flow's record.
      assembly: { function: in_stages, line: __builtin_prefetch, has: ^prefetcht0 }
    - { says: Both rewrite the packets alike., results: same }
    - says: With a million flows, stages are at least 2x faster.
      time: { variant: InStages/1000000, is: faster, by: 2 }
    - says: With 100, the two are within 2x.
      time: { variant: InStages/100, is: same, by: 2 }
  published:
    - technique: Bursts with prefetching
      by: Elder (2024)
      saving: 73
      variant: InStages/1000000
      why: It holds for a table that is far beyond the caches, and far less for a small one. He gives no number of flows.
