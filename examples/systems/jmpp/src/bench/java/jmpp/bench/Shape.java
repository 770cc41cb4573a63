package jmpp.bench;

import hotpath.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import jmpp.Dropper;
import jmpp.Graph;
import jmpp.Processor;
import jmpp.ProcessorException;
import jmpp.Rewriter;
import jmpp.Source;
import jmpp.Transport;

/** Lee's three graphs, and the timing of them. */
public enum Shape {
    /** A source, a port rewriter and a dropper. */
    PIPELINE,
    /** A source, and three droppers that each get every packet. */
    CONSUMERS,
    /** Three sources, with a third of the packets each, and one dropper. */
    PRODUCERS;

    /** A time for each packet, and how many reached an end. */
    public record Timed(double ns, long arrived) {
        public void report(String name) {
            Report.time(name, ns);
            Report.checksum(name, arrived);
        }
    }

    public Timed time(Transport transport, long packets, LongFunction<Source> source)
            throws InterruptedException, ProcessorException {
        Graph graph = new Graph();
        List<Dropper> ends = new ArrayList<>();
        for (int i = 0; i < (this == CONSUMERS ? 3 : 1); i++) {
            ends.add(new Dropper());
            graph.add("out " + i, ends.get(i), switch (this) {
                case PIPELINE -> new String[] {"rewrite"};
                case CONSUMERS -> new String[] {"in 0"};
                case PRODUCERS -> new String[] {"in 0", "in 1", "in 2"};
            });
        }
        for (int i = 0, sources = this == PRODUCERS ? 3 : 1; i < sources; i++) {
            graph.source("in " + i, source.apply((packets + i) / sources));
        }
        if (this == PIPELINE) {
            graph.add("rewrite", Rewriter.ports(1234, 5678), "in 0");
        }
        return time(graph.build(transport), packets, ends.toArray(Dropper[]::new));
    }

    /** From the release of the sources until the last packet is through. Making threads and rings is not timed. */
    public static Timed time(Processor processor, long packets, Dropper... ends)
            throws InterruptedException, ProcessorException {
        processor.initialise();
        long began = System.nanoTime();
        processor.start();
        processor.await();
        long took = System.nanoTime() - began;
        processor.shutdown();
        return new Timed((double) took / packets, Stream.of(ends).mapToLong(Dropper::count).sum());
    }

    /** Times each transport in turn, in rotating order, and reports under its name and the arguments. */
    public void race(List<Map.Entry<String, Transport>> transports, long packets, int rounds, String arguments)
            throws InterruptedException, ProcessorException {
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < transports.size(); turn++) {
                var entrant = transports.get((round + turn) % transports.size());
                time(entrant.getValue(), packets, Replay::reader).report(entrant.getKey() + "/" + arguments);
            }
        }
    }

    /** Lets the JIT see every transport in every shape, before any is timed. */
    public static void warmUp(List<Map.Entry<String, Transport>> transports)
            throws InterruptedException, ProcessorException {
        for (int round = 0; round < 2; round++) {
            for (Shape shape : values()) {
                for (var entrant : transports) {
                    shape.time(entrant.getValue(), 40_000, Replay::reader);
                }
            }
        }
    }

    /** What a reader must know of the results, or nothing. */
    public static String crowding() {
        int cores = Runtime.getRuntime().availableProcessors();
        return cores >= 4 ? "" : "Stages outnumber cores: the pipeline has 3 and the other shapes 4, on " + cores
                + ". So the times include the kernel's switching between threads.";
    }
}
