format: 1
title: How long should a burst be?
axes: { y: "Time for 4,096 packets" }

cpp:
  files: [sizes.cpp, { name: flows.h, in: ../interleaving }]
  flags: -DNDEBUG
  diff: [in_stages]
  claims:
    - { says: Every size of burst rewrites the packets alike., results: same }
    - says: Bursts of 32 are at least 1.4x faster than single packets.
      time: { variant: BurstOf32, is: faster, by: 1.4 }
    - says: Bursts of 256 are within 1.3x of bursts of 32.
      time: { variant: BurstOf256, than: BurstOf32, is: same, by: 1.3 }
