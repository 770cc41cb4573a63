format: 1
title: Fingerprint the capture
lesson: cpu-pipeline
summary: One multiplication a byte, on a CPU that is mostly idle.
brief: |
  Two machines each record the day's packets. To see whether their captures agree, each works out a `fingerprint` of
  its bytes. Yours must give exactly the number that the original does, since the other machine will not change.

  The bytes can be anything, and there can be any number of them, or none. The arithmetic is unsigned, so it wraps, and
  the usual rules of algebra still hold.
checked: [0, 1, 2, 3, 4, 5, 7, 8, 9, 17, 33, 100, 1001, 4099]
timed: 16000003
pass: 1.5
stretch: 2.3
hints:
  - Each step needs the result of the one before. How long does a step take, and what is the multiplier doing meanwhile?
  - Write out the hash of four bytes. Each byte ends up multiplied by a power of `kFactor`, so the sum can be regrouped.
  - Keep four hashes, each of every fourth byte, and multiply by `kFactor` to the fourth power at each step. At the end,
    hash those four as if they were bytes. Then carry on with any bytes that are left over.
explanation: |
  The original is one dependency chain. Every byte waits for a multiplication and then an addition, so it pays their
  latency in full, and the multiplier is idle for most of the time.

  This hash only multiplies and adds, so it can be regrouped. The solution keeps four chains that do not depend on each
  other, and each runs in the gaps of the rest. It does just as many multiplications, but now pays for their throughput.
