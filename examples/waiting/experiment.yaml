format: 1
title: Five ways to wait for a message
kind: program
axes: { logX: true }
needs: { cores: 2 }

cpp:
  files: [waiting.cpp, mailbox.h]
  diff: [spin]
  claims:
    - says: Spinning never leaves the program.
      assembly: { function: spin, has: "^(pause|rep nop)", lacks: "^(call|syscall)" }
    - { says: Every message arrives., results: same }
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
    - says: Being woken from a futex takes at least 8x longer than spinning.
      latency: { of: Futex, percentile: 50, exceeds: Spin, by: 8 }
    - says: Sleeping for a fixed time takes at least 30x longer than spinning.
      latency: { of: Sleep, percentile: 50, exceeds: Spin, by: 30 }

java:
  files: [Waiting.java]
  diff: [spin, block]
  claims:
    - { says: Every message arrives., results: same }
    - says: Being unparked takes at least 4x longer than spinning.
      latency: { of: Park, percentile: 50, exceeds: Spin, by: 4 }
