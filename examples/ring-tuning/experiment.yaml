format: 1
title: Looking less often, and telling less often
kind: program
axes: { y: Time for an item }
needs: { cores: 2 }

cpp:
  files: [tuned.cpp]
  diff: []
  claims:
    - { says: "All three deliver every item, in order.", results: same }
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
    - says: Cached indices with batches are at least 2x faster.
      time: { variant: Batched, is: faster, by: 2 }
