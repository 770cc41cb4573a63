format: 1
title: One function, inlined in more and more places
axes:
  x: Call sites
  logX: true
  y: Time for 1,024 scores

cpp:
  files: [bloat.cpp]
  baseline: Called
  diff: ["visit_sites<4, false>", "visit_sites<4, true>"]
  claims:
    - says: Without inlining, each site is a call.
      assembly: { function: "visit_sites<4, false>", has: ^call, lacks: ^movabs }
    - says: With it, each site holds the whole function.
      assembly: { function: "visit_sites<4, true>", has: ^movabs, lacks: ^call }
    - says: Both give the same total.
      results: same
    - says: At 16 sites, the two are within 1.5x.
      time: { variant: Inlined/16, is: same, by: 1.5 }
    - says: At 256 sites, Inlined is slower.
      time: { variant: Inlined/256, is: slower }
