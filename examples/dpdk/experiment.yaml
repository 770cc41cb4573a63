format: 1
title: Sending and receiving with DPDK
kind: program
axes: { y: Time for a packet }

cpp:
  files: [forward.cpp, port.h]
  diff: [receive]
  claims:
    - says: Receiving calls the driver through a pointer, and never the kernel.
      assembly: { function: receive, has: "^call (r|\\[|QWORD|qword)", lacks: ^syscall }
    - { says: "Both deliver every packet, in order.", results: same }
    - says: Bursts are at least 1.5x faster.
      time: { variant: BurstsOf32, is: faster, by: 1.5 }
