format: 1
title: Four small functions
kind: assembly

cpp:
  files: [first.cpp]
  diff: []
  claims:
    - says: "`spread` subtracts one register from another."
      assembly: { function: spread, has: "^sub eax, esi" }
    - says: "`times_five` has no multiplication."
      assembly: { function: times_five, has: ^lea, lacks: mul }
    - says: "`value` finds the size 12 bytes into the order."
      assembly: { function: value, has: 'rdi ?\+ ?12' }
    - says: "`price_at` scales the index by four."
      assembly: { function: price_at, has: '\*4|4\*' }
  notes:
    - { match: ^ret, says: The caller will look for the result in `eax`. }
    - { match: ^lea, says: No memory is read. The address arithmetic is borrowed to work out x + 4x. }
