format: 1
title: How late is a thread that only watches the clock?
kind: program
needs: { cores: 2 }

cpp:
  files: [jitter.cpp]
  diff: [watch]
  claims:
    - { says: Both see every tick., results: same }
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
    - says: At p90, sharing a core is at least 20x later.
      latency: { of: SharedCore, percentile: 90, exceeds: OwnCore, by: 20 }
