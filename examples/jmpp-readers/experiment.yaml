format: 1
title: Three readers, at once and in turn
kind: program
axes: { x: Steps of work to read a packet, logX: true, y: Time for a packet }
needs: { cores: 2 }

java:
  files:
    - Readers.java
    - { name: Packet.java, in: &library ../systems/jmpp/src/main/java/jmpp, shown: false }
    - { name: Decoder.java, in: *library, shown: false }
    - { name: Checksums.java, in: *library, shown: false }
    - { name: Part.java, in: *library, shown: false }
    - { name: Source.java, in: *library, shown: false }
    - { name: Component.java, in: *library, shown: false }
    - { name: Rewriter.java, in: *library, shown: false }
    - { name: Addresses.java, in: *library, shown: false }
    - { name: Transport.java, in: *library, shown: false }
    - { name: RingEach.java, in: *library, shown: false }
    - { name: SharedRing.java, in: *library, shown: false }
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
    - says: With slow readers in turn, the ring loses to the queue.
      time: { variant: RingInTurn/16000, is: slower }
    - says: Given a thread for each reader, the same ring is faster.
      time: { variant: RingAtOnce/16000, than: RingInTurn/16000, is: faster }
