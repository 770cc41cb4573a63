format: 1
title: What three stopwatches say of the same work
kind: program
axes: { x: Square roots, y: Time reported }

cpp:
  files: [error.cpp]
  baseline: InBulk
  diff: [ticks_bare, ticks_fenced]
  claims:
    - says: The bare readings have no fence.
      assembly: { function: ticks_bare, has: ^rdtsc, lacks: fence }
    - says: For 16 roots, the bare counter reports under half of the true time.
      time: { variant: Bare/16, is: faster, by: 2 }
    - says: For one root, the fenced counter reports over twice the true time.
      time: { variant: Fenced/1, is: slower, by: 2 }
