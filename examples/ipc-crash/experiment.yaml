format: 1
title: A publisher dies in the middle of a message
kind: program

cpp:
  files:
    - crash.cpp
    - { name: ipc_seats.h, in: &include ../systems/shared-memory-ipc/include }
    - { name: ipc.h, in: *include, shown: false }
    - { name: ipc_publisher.h, in: *include, shown: false }
    - { name: ipc_subscriber.h, in: *include, shown: false }
    - { name: ipc_layout.h, in: *include, shown: false }
    - { name: ipc_channel.h, in: *include, shown: false }
    - { name: ipc_file.h, in: *include, shown: false }
    - { name: ipc_waiting.h, in: *include, shown: false }
    - { name: child.h, in: &src ../systems/shared-memory-ipc/src, shown: false }
  opens: output
  diff: []
