format: 1
title: The first update after a move to another core
kind: program
axes: { y: Time to update the book }
needs: { cores: 2 }

cpp:
  files: [moves.cpp]
  diff: [update]
  claims:
    - { says: Both compute the same total., results: same }
    - says: After a move, the update is at least 1.5x slower.
      time: { variant: Moves, is: slower, by: 1.5 }
