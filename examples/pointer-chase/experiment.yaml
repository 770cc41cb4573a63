format: 1
title: Following links through more and more memory
axes: { x: Memory in use (KiB), logX: true, y: "Time for 1,000 hops" }

cpp:
  files: [chase.cpp]
  diff: [chase]
  claims:
    - says: The loop loads a pointer, and calls nothing.
      assembly: { function: chase, inLoop: true, has: "^mov r.*PTR|^mov r.*ptr", lacks: ^call }
    - { says: Both tours visit every node., results: same }
    - says: A shuffled hop is at least 1.5x slower in 256 KiB than in 16.
      time: { variant: Shuffled/256, than: Shuffled/16, is: slower, by: 1.5 }
    - says: In 64 MiB it is at least 20x slower.
      time: { variant: Shuffled/65536, than: Shuffled/16, is: slower, by: 20 }
    - says: In 64 MiB, going in order is at least 4x faster.
      time: { variant: InOrder/65536, is: faster, by: 4 }
  notes:
    - match: "^mov r.*\\["
      says: The address comes from the last load. Nothing can start this one sooner.

java:
  files: [Chase.java]
  diff: [chase]
  claims:
    - says: A hop is one read of an array.
      assembly: { function: chase, line: "links[at]", has: ^iaload }
    - says: A hop is at least 15x slower in 64 MiB than in 16 KiB.
      time: { variant: "shuffled/kib:65536", than: "shuffled/kib:16", is: slower, by: 15 }
