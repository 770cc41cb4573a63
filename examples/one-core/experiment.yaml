format: 1
title: Two threads that share one core
kind: program
axes: { y: Time for one pass }

cpp:
  files: [rally.cpp]
  diff: [spin]
  claims:
    - { says: Both finish the rally., results: same }
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
    - says: Spinning is at least 30x slower.
      time: { variant: Spin, is: slower, by: 30 }
