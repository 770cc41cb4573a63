format: 1
title: Three benchmarks of one method
axes: { y: Time for a call }

java:
  files: [Traps.java]
  diff: [honest, folded]
  claims:
    - says: The bytecode of `deleted` still has its call.
      assembly: { function: deleted, has: ^invokestatic cubeRoot }
    - says: So does that of `folded`.
      assembly: { function: folded, has: ^invokestatic cubeRoot }
    - says: "`folded` seems at least 3x faster."
      time: { variant: folded, is: faster, by: 3 }
  notes:
    - { match: "^getfield price", says: "C2 cannot know this value while compiling." }
    - { match: "^ldc2_w", says: "C2 knows this value, and so the whole result." }
