format: 1
title: A table that the compiler fills in
axes: { y: Time for 200 bytes }

cpp:
  files: [crc.cpp]
  diff: [crc_computed, crc_from_table]
  claims:
    - says: The table is used with no call and no check that it is ready.
      assembly: { function: crc_from_table, has: kTable, lacks: ^call|guard }
    - { says: Both give the same CRC., results: same }
    - { says: The table is at least 2x faster., time: { variant: FromTable, is: faster, by: 2 } }
  notes:
    - { match: kTable, says: Only its address is needed. Its contents came with the program. }
