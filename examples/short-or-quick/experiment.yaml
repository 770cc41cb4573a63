format: 1
title: Two ways to divide by seven
axes: { y: Time for 100 divisions }

cpp:
  files: [divide.cpp]
  diff: [by_any, by_seven]
  claims:
    - { says: "`by_any` divides.", assembly: { function: by_any, has: ^div } }
    - { says: "`by_seven` multiplies instead.", assembly: { function: by_seven, has: mul, lacks: ^div } }
    - { says: Both give the same answer., results: same }
    - { says: The multiplying version is at least 1.3x faster., time: { variant: Longer, is: faster, by: 1.3 } }
  notes:
    - { match: ^div, says: "One line, but it takes several times as long as a multiplication." }
