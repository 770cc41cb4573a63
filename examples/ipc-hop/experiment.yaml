format: 1
title: 16 bytes from one process to another
kind: program
axes: { y: Time for one hop }
needs: { cores: 2 }

cpp:
  files:
    - { name: hops.cpp, editable: false }
    - { name: ipc_publisher.h, in: &include ../systems/shared-memory-ipc/include }
    - { name: ipc_subscriber.h, in: *include }
    - { name: ipc_layout.h, in: *include }
    - { name: ipc.h, in: *include, shown: false }
    - { name: ipc_seats.h, in: *include, shown: false }
    - { name: ipc_channel.h, in: *include, shown: false }
    - { name: ipc_file.h, in: *include, shown: false }
    - { name: ipc_waiting.h, in: *include, shown: false }
    - { name: child.h, in: &src ../systems/shared-memory-ipc/src, shown: false }
    - { name: floor.h, in: &bench ../systems/shared-memory-ipc/bench, editable: false }
    - { name: one_to_one.h, in: *bench, shown: false }
    - { name: transports.h, in: *bench, shown: false }
    - { name: processes.h, in: *bench, shown: false }
  flags: -O3
  diff: [send_price]
  claims:
    - says: Sending calls nothing to copy the message.
      assembly: { function: send_price, lacks: ^call mem }
    - { says: All carry the same messages., results: same }
    - says: Shared memory is at least 10x faster than a pipe.
      time: { variant: "SharedMemory/hop:16", is: faster, by: 10 }
    - says: It is within 2x of two bare cache lines.
      time: { variant: "SharedMemory/hop:16", than: "TwoCacheLines/hop:16", is: same, by: 2 }
