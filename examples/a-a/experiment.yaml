format: 1
title: Differences that we planted ourselves
axes: { y: Time for the work }

cpp:
  files: [copies.cpp]
  diff: [work]
  claims:
    - { says: All compute the same., results: same }
    - { says: The copy is found to be the same., time: { variant: Copy, is: same } }
    - { says: 1% more work also counts as the same., time: { variant: Plus1Percent, is: same } }
    - { says: 10% more work is found., time: { variant: Plus10Percent, is: slower, by: 1.05 } }
  notes:
    - { match: "^imul", says: "Each step waits for the last, so the time is proportional to the steps." }
