format: 1
title: A counter for each thread, side by side or apart
kind: program
axes: { x: Threads, y: Time for an increment }
needs: { cores: 2 }

cpp:
  files: [counters.cpp]
  diff: [count]
  claims:
    - { says: Both count every order., results: same }
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
    - says: With one thread, the two are within 15%.
      time: { variant: Padded/1, is: same, by: 1.15 }
    - says: With two, padding is at least 2x faster.
      time: { variant: Padded/2, is: faster, by: 2 }
  notes:
    - { match: ^lock, says: "It needs the whole line to itself, and not just these eight bytes." }

java:
  files: [Neighbours.java]
  diff: [count]
  claims:
    - { says: Both count every order., results: same }
    - says: With two threads, padding is at least 2x faster.
      time: { variant: Padded/2, is: faster, by: 2 }
