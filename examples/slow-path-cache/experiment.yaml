format: 1
title: Many checks, with their complaints in the way or not
axes: { x: Rules in the code, logX: true, y: "Time for 1,024 checks" }

cpp:
  files: [checks.cpp]
  diff: ["check_all<false, 0, 1, 2, 3>", "check_all<true, 0, 1, 2, 3>"]
  claims:
    - { says: Both check the same sizes., results: same }
    - says: With 1,024 rules, moving the complaints away is at least 2x faster.
      time: { variant: Apart/1024, is: faster, by: 2 }
    - says: In line, 1,024 rules cost more for each check than 64 do.
      time: { variant: InLine/1024, than: InLine/64, is: slower, by: 1.3 }
