format: 1
title: This machine's cores, and the distances between them
kind: program
axes: { y: Time for a line to cross }
needs: { cores: 2 }

cpp:
  files: [distances.cpp, machine.h]
  opens: output
  diff: []
  claims:
    - says: ThreadSanitizer finds no race.
      toolchains: [gcc-16]
      sanitizer: { use: thread }
