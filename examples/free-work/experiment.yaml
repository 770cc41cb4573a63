format: 1
title: More instructions, beside a slow chain
axes: { y: "Time for 1,024 numbers" }

cpp:
  files: [shadow.cpp]
  diff: [hash_only, with_extra]
  claims:
    - says: The extra work is in the loop.
      assembly: { function: with_extra, inLoop: true, has: ^shr }
    - { says: Both give the same hash., results: same }
    - { says: The extra work changes the time by under 25%., time: { variant: WithExtra, is: same, by: 1.25 } }
