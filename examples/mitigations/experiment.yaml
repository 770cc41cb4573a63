format: 1
title: This machine's mitigations, and two of your own
kind: program
axes: { y: Time for a lookup }

cpp:
  files: [guards.cpp, kernel.h]
  opens: output
  diff: [fenced, masked]
  claims:
    - says: The fence is an instruction in the loop.
      assembly: { function: fenced, inLoop: true, has: ^lfence }
    - says: The mask is worked out with no jump.
      assembly: { function: masked, inLoop: true, has: "^(sbb|cmov|set)", lacks: ^lfence }
    - { says: All three give the same total., results: same }
    - says: The fence makes a lookup at least 3x slower.
      time: { variant: Fenced, is: slower, by: 3 }
    - says: The mask is at least 2x faster than the fence.
      time: { variant: Masked, than: Fenced, is: faster, by: 2 }
