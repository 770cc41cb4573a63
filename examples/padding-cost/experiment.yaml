format: 1
title: Padding that nobody needed
axes: { y: "Time for 50,000 positions" }

cpp:
  files: [positions.cpp]
  diff: []
  claims:
    - { says: Both give the same total., results: same }
    - says: Padding makes it at least 1.5x slower.
      time: { variant: AllPadded, is: slower, by: 1.5 }
