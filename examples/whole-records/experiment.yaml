format: 1
title: Reading the whole of one order at a time
axes: { y: "Time for 1,000 orders" }

cpp:
  files: [records.cpp]
  diff: [from_structs, from_columns]
  claims:
    - { says: Both end at the same order., results: same }
    - says: With an array for each field, it is slower.
      time: { variant: Arrays, is: slower }
