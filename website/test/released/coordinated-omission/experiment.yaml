format: 1
title: The same requests, timed in two ways
kind: program

cpp:
  files: [omission.cpp]
  diff: [serve]
  claims:
    - says: Timed from when they were due, p99 is at least 100x higher.
      latency: { of: FromDue, percentile: 99, exceeds: FromSent, by: 100 }
