format: 1
title: A loop that no flag can help
axes: { y: "Time for 1,000 bytes" }
needs: { features: [avx2, bmi2, fma] }

cpp:
  files: [hash.cpp]
  flags: -O2
  others:
    - { flags: -O3 -march=x86-64-v3 }
    - { flags: "-Wa,-mbranches-within-32B-boundaries" }
  diff: [hash_of]
  claims:
    - says: Even with `-O3` and `-march`, it uses no vectors.
      assembly: { function: hash_of, build: -O3 -march=x86-64-v3, has: ^imul, lacks: mm\d }
    - { says: All give the same hash., results: same }
    - { says: "`-O3` and `-march` change nothing.", time: { variant: "Hash [-O3 -march=x86-64-v3]", is: same } }
