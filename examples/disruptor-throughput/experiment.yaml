format: 1
title: One producer to one consumer
kind: program
axes: { x: Events in a run, logX: true, y: Time for an event }
needs: { cores: 2 }

cpp:
  files:
    - { name: race.cpp, editable: false }
    - { name: disruptor.h, in: &include ../systems/disruptor/include }
    - { name: disruptor_sequencers.h, in: *include }
    - { name: disruptor_waits.h, in: *include, shown: false }
    - { name: disruptor_consumer.h, in: *include, shown: false }
    - { name: disruptor_sequence.h, in: *include, shown: false }
    - { name: queues.h, in: &bench ../systems/disruptor/bench }
    - { name: throughput.h, in: *bench, shown: false }
  flags: -O3
  diff: [publish_one]
  claims:
    - says: Publishing needs no locked instruction.
      assembly: { function: publish_one, lacks: ^(lock|xchg .*PTR|mfence) }
    - { says: "All deliver every event, in order.", results: same }
    - says: Publishing singly, it is at least 2x faster than the mutex queue.
      time: { variant: Disruptor/1000000, is: faster, by: 2 }
    - says: Batches are faster again.
      time: { variant: DisruptorBatched/1000000, than: Disruptor/1000000, is: faster }
  published:
    - technique: The Disruptor against a queue
      by: Bilokon and Gunduz (2023)
      saving: 38.7
      variant: Disruptor/1000000
      why: It holds, and with an event that is only a number the gain is far larger.
