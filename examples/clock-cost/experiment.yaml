format: 1
title: What it costs to ask the time
axes: { y: Time for a reading }

cpp:
  files: [clocks.cpp]
  diff: [bare, fenced]
  claims:
    - says: "`bare` reads the counter, with no call and no fence."
      assembly: { function: bare, has: ^rdtsc$, lacks: ^call|fence }
    - says: "`fenced` has a fence."
      assembly: { function: fenced, has: ^lfence }
    - { says: Every clock goes forwards., results: same }
    - { says: The bare counter is cheaper than the library., time: { variant: Bare, is: faster, by: 1.2 } }
    - { says: Fences make it dearer., time: { variant: Fenced, than: Bare, is: slower, by: 1.2 } }
    - { says: Asking the kernel is at least 2x dearer than the library., time: { variant: Kernel, is: slower, by: 2 } }
  notes:
    - match: ^or
      says: The counter arrives in two halves, for historical reasons. This joins them.

java:
  files: [Clocks.java]
  diff: [nanoTime, currentTimeMillis]
  claims:
    - { says: Both clocks go forwards., results: same }
    - says: The two cost within 25% of each other.
      time: { variant: currentTimeMillis, is: same, by: 1.25 }
