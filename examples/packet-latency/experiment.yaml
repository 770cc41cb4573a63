format: 1
title: The delay of one packet
kind: program
needs: { cores: 2 }

cpp:
  files: [delays.cpp, { name: links.h, in: ../packet-paths }]
  diff: []
  claims:
    - { says: "All three deliver every packet, in order.", results: same }
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
    - says: A socket that blocks takes at least 1.3x longer than one that is polled.
      latency: { of: BlockingSocket, percentile: 50, exceeds: PolledSocket, by: 1.3 }
    - says: A polled socket takes at least 3x longer than the ring.
      latency: { of: PolledSocket, percentile: 50, exceeds: PolledRing, by: 3 }
