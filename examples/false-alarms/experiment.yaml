format: 1
title: How often a t-test tells code from itself
kind: program

cpp:
  files: [alarms.cpp]
  diff: [time_once]
  claims:
    - says: The work is really done.
      assembly: { function: time_once, inLoop: true, has: ^imul }
