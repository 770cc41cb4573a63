format: 1
title: Counting orders from several threads
kind: program
needs: { cores: 2 }

cpp:
  files: [race.cpp]
  diff: [count_order]
  claims:
    - says: The increment has no `lock` prefix.
      assembly: { function: count_order, has: ^(add|inc), lacks: lock }
    - says: ThreadSanitizer catches the race.
      sanitizer: { use: thread, finds: data race }
  notes:
    - match: ^(add|inc)
      says: One instruction, but three steps. It loads, adds and stores, and another core can store in between.
