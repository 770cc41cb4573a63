format: 1
title: Recorded by version 0.1.0
kind: program
cpp:
  files: [hops.cpp]
  flags: -DHOP=300
  others: [{ flags: -DHOP=100 }]
  diff: [hop]
  claims:
    - { says: All give the same answer., results: same }
    - { says: It is twice as quick., time: { variant: "Quick [-DHOP=100]", is: faster, by: 2 } }
    - { says: So is its median., latency: { of: "Slow [-DHOP=300]", percentile: 50, exceeds: "Slow [-DHOP=100]", by: 2 } }
