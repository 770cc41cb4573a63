format: 1
title: Adding up one field of every order
axes: { x: Orders, logX: true, y: Time for all of them }

cpp:
  files: [orders.cpp]
  diff: [from_structs, from_columns]
  claims:
    - says: Among structs, the loop moves on by whole cache lines.
      assembly: { function: from_structs, inLoop: true, has: "^(add|sub) r\\w+, -?(64|128|256|512)$" }
    - { says: Both give the same total., results: same }
    - says: With a million orders, the array of one field is at least 3x faster.
      time: { variant: Arrays/1048576, is: faster, by: 3 }

java:
  files: [Orders.java]
  diff: [fromObjects, fromColumn]
  claims:
    - says: Each object is reached through a reference.
      assembly: { function: fromObjects, has: ^aaload }
    - { says: All three give the same total., results: same }
    - says: The `int[]` is at least 2x faster than the objects.
      time: { variant: column, is: faster, by: 2 }
    - says: The same objects, in another order, are at least 1.3x slower.
      time: { variant: scattered, is: slower, by: 1.3 }
