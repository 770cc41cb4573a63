format: 1
title: Four checks, as a list or as a pack
axes: { y: "Time for 1,000 orders" }

cpp:
  files: [checks.cpp]
  diff: [count_pack]
  claims:
    - { says: The list's loop makes calls., assembly: { function: count_list, inLoop: true, has: ^call } }
    - { says: The pack's makes none., assembly: { function: count_pack, lacks: ^call } }
    - { says: Both pass the same number of orders., results: same }
    - { says: The pack is at least 3x faster., time: { variant: Pack, is: faster, by: 3 } }
  notes:
    - { match: "^cmp.*98[89]", says: "This is `small`, with its limit built in." }
