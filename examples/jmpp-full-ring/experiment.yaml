format: 1
title: Three quick producers, by the size of the ring
kind: program
axes: { x: Slots, logX: true, y: Time for a packet, view: times }
needs: { cores: 2 }

java:
  files:
    - FullRing.java
    - { name: SharedRing.java, in: &library ../systems/jmpp/src/main/java/jmpp }
    - { name: RingEach.java, in: *library }
    - { name: Packet.java, in: *library, shown: false }
    - { name: Decoder.java, in: *library, shown: false }
    - { name: Checksums.java, in: *library, shown: false }
    - { name: Part.java, in: *library, shown: false }
    - { name: Source.java, in: *library, shown: false }
    - { name: Component.java, in: *library, shown: false }
    - { name: Rewriter.java, in: *library, shown: false }
    - { name: Addresses.java, in: *library, shown: false }
    - { name: Transport.java, in: *library, shown: false }
    - { name: Queues.java, in: *library, shown: false }
    - { name: Graph.java, in: *library, shown: false }
    - { name: Stage.java, in: *library, shown: false }
    - { name: Processor.java, in: *library, shown: false }
    - { name: ProcessorException.java, in: *library, shown: false }
    - { name: Traffic.java, in: *library, shown: false }
    - { name: Dropper.java, in: *library, shown: false }
    - { name: CaptureReader.java, in: *library, shown: false }
    - { name: CaptureInput.java, in: *library, shown: false }
    - { name: CaptureException.java, in: *library, shown: false }
    - { name: Pcap.java, in: *library, shown: false }
    - { name: Pcapng.java, in: *library, shown: false }
    - { name: Shape.java, in: &bench ../systems/jmpp/src/bench/java/jmpp/bench, editable: false }
    - { name: Replay.java, in: *bench, shown: false }
  opens: output
  diff: []
  claims:
    - { says: Every packet arrives., results: same }
    - says: With 4,096 slots, the shared ring loses to the queue.
      time: { variant: SharedRing/4096, is: slower }
    - says: There, a ring each beats the queue.
      time: { variant: RingEach/4096, is: faster }
