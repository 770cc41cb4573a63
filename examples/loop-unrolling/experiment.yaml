format: 1
title: Adding two arrays, unrolled by hand
axes: { y: "Time for 1,003 elements" }

cpp:
  files: [unrolling.cpp]
  flags: -fno-tree-vectorize -fno-tree-slp-vectorize -fno-unroll-loops
  diff: [add<1>, add<4>]
  claims:
    - { says: "Held back, the compiler uses no vectors.", assembly: { function: add<4>, lacks: mm\d } }
    - { says: All write the same sums., results: same }
    - says: Unrolling by 4 changes the time by less than 2x.
      time: { variant: By4, is: same, by: 2 }
  published:
    - {
        technique: Unrolling by 2,
        by: Lee (2022),
        saving: 40,
        variant: By2,
        why: "As printed, the published loop stops halfway. In ours, the compiler is held back.",
      }
    - technique: Unrolling by 4
      by: Lee (2022)
      saving: 60
      variant: By4
      why: As for 2. The published loop for 4 is not printed.
  notes:
    - { match: "^j(ne|l|le|g|ge|b)", says: This and the counting before it are what unrolling saves. }

java:
  files: [Unrolling.java]
  diff: [addPlain, addBy4]
  claims:
    - { says: Both write the same sums., results: same }
    - { says: Unrolling by hand is slower., time: { variant: by4, is: slower } }
