format: 1
title: Three shapes, over queues and over Disruptors
kind: program
axes: { y: Time for a packet }
needs: { cores: 2 }

java:
  files:
    - Race.java
    - { name: RingEach.java, in: &library ../systems/jmpp/src/main/java/jmpp }
    - { name: Queues.java, in: *library }
    - { name: Packet.java, in: *library, shown: false }
    - { name: Decoder.java, in: *library, shown: false }
    - { name: Checksums.java, in: *library, shown: false }
    - { name: Part.java, in: *library, shown: false }
    - { name: Source.java, in: *library, shown: false }
    - { name: Component.java, in: *library, shown: false }
    - { name: Rewriter.java, in: *library, shown: false }
    - { name: Addresses.java, in: *library, shown: false }
    - { name: Transport.java, in: *library, shown: false }
    - { name: SharedRing.java, in: *library, shown: false }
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
    - says: The Disruptor is faster in the pipeline.
      time: { variant: Disruptor/pipeline, is: faster }
    - says: With three consumers it is at least 2x faster.
      time: { variant: Disruptor/consumers, is: faster, by: 2 }
  published:
    - technique: A Java packet pipeline on the Disruptor
      by: Lee (2022)
      saving: 27.7
      variant: Disruptor/pipeline
      why: It holds. With a decoder that allocates nothing, the hand-over is more of the time, so more is saved.
