format: 1
title: The same prices, visited in two orders
axes: { y: "Time for 4,096 prices" }

cpp:
  files: [visits.cpp]
  diff: [sum_at]
  claims:
    - { says: A whole lap gives the same total either way., results: same }
    - says: In order is at least 3x faster.
      time: { variant: InOrder, is: faster, by: 3 }
  published:
    - technique: Reading in order (published as cache warming)
      by: Bilokon and Gunduz (2023)
      saving: 90
      variant: InOrder
      why: It holds, but as a gain from order. Their cold case reads at random, and their warm case in sequence.
