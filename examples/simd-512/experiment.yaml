format: 1
title: The same loop for AVX2 and for AVX-512
axes: { y: "Time for 1,024 orders" }
needs: { features: [avx512f, avx512vl, avx512bw, avx512dq, avx512cd] }

cpp:
  files: [capped.cpp]
  flags: -O3 -march=x86-64-v3
  others:
    - flags: -O3 -march=x86-64-v4 -mprefer-vector-width=256
    - flags: -O3 -march=x86-64-v4
  diff: [cap]
  claims:
    - says: With AVX2, the loop uses 256-bit registers.
      assembly: { function: cap, has: ymm, lacks: zmm }
    - says: With AVX-512, it uses 512-bit registers, and a mask chooses which lanes are stored.
      assembly: { function: cap, build: -O3 -march=x86-64-v4, has: "\\{k\\d\\}.*zmm" }
    - { says: All three write the same., results: same }
    - says: With 512-bit registers it is at least 1.3x faster than with AVX2.
      time: { variant: "Cap [-O3 -march=x86-64-v4]", is: faster, by: 1.3 }
