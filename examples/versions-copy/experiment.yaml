format: 1
title: A 20-byte copy under six compilers
axes: { y: Time for a copy }

cpp:
  files: [copy.cpp]
  toolchain: gcc-9
  others:
    - { toolchain: gcc-11 }
    - { toolchain: gcc-13 }
    - { toolchain: gcc-16 }
    - { toolchain: clang-17 }
    - { toolchain: clang-23 }
  diff: [stamp]
  claims:
    - { says: gcc 9 makes no call., assembly: { function: stamp, lacks: ^call|^jmp } }
    - { says: Nor does gcc 16., assembly: { function: stamp, build: gcc-16, lacks: ^call|^jmp } }
    - { says: Nor does clang 23., assembly: { function: stamp, build: clang-23, lacks: ^call|^jmp } }
    - { says: All copy the same bytes., results: same }
    - says: gcc 16 is within 25% of gcc 9.
      time: { variant: "Stamp [gcc-16]", is: same, by: 1.25 }
  notes:
    - { match: "^movups", says: "The first 16 bytes, in one store." }
