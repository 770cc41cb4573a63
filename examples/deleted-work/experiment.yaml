format: 1
title: Three benchmarks of one function
axes: { y: Time for a turn of the loop }

cpp:
  files: [traps.cpp]
  baseline: Honest
  diff: [Honest, Hoisted]
  claims:
    - says: "`Deleted` has no multiplication left in it."
      assembly: { function: Deleted, lacks: mul }
    - says: "`Hoisted` multiplies, but not in its timed loop."
      assembly: { function: Hoisted, inLoop: true, lacks: mul }
    - says: "`Honest` multiplies in its timed loop."
      assembly: { function: Honest, inLoop: true, has: mul }
    - says: "`Hoisted` seems at least 5x faster."
      time: { variant: Hoisted, is: faster, by: 5 }
  notes:
    - match: ^imul
      says: This is the work. See whether the loop's stripe runs beside it.
