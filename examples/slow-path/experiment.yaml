format: 1
title: An error handler that never runs
axes: { y: "Time for 1,000 good orders" }

cpp:
  files: [slow.cpp]
  diff: [all_mixed, all_apart]
  claims:
    - says: With the handler inside, the function is too large to inline.
      assembly: { function: all_mixed, inLoop: true, has: ^call add_mixed }
    - says: Without it, the addition is in the loop itself.
      assembly: { function: all_apart, lacks: ^call add_apart }
    - { says: Both keep the same position and log., results: same }
    - { says: Moving the handler out is at least 1.2x faster., time: { variant: Apart, is: faster, by: 1.2 } }
  published:
    - technique: Slow-path removal
      by: Bilokon and Gunduz (2023)
      saving: 12
      variant: Apart
      why: The gain comes from a hot function that is small enough to inline.
  notes:
    - { match: "^call add_mixed", says: "A call for every order, because of code that never runs." }
