format: 1
title: The same sum, in two orders
axes: { y: Time for a million numbers }

cpp:
  files: [grid.cpp]
  diff: [by_column, by_row]
  claims:
    - { says: Both give the same total., results: same }
    - says: Going along the rows is at least 3x faster.
      time: { variant: ByRow, is: faster, by: 3 }
