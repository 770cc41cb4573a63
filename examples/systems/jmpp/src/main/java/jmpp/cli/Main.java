package jmpp.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import jmpp.CaptureException;
import jmpp.CaptureReader;
import jmpp.CaptureWriter;
import jmpp.Dropper;
import jmpp.Filter;
import jmpp.Graph;
import jmpp.Packet;
import jmpp.ProcessorException;
import jmpp.Redirect;
import jmpp.Traffic;
import jmpp.Transport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "jmpp", description = "Reads and rewrites pcap and pcapng captures.", showDefaultValues = true)
public final class Main {
    /** Small enough that rings full of the longest packets fit a heap of 256 MB. */
    private static final Transport TRANSPORT = Transport.disruptor(64);

    @Option(names = {"-h", "--help"}, usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    private boolean help;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON value and nothing else.")
    private boolean json;

    public static void main(String[] args) {
        Main main = new Main();
        System.exit(new CommandLine(main).setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> main.report(Map.of(), failure)).execute(args));
    }

    @Command(description = "Count the packets, and those with each kind of header.")
    int count(@Parameters(paramLabel = "FILE") Path file) throws IOException, InterruptedException {
        Map<String, Filter> filters = new LinkedHashMap<>();
        filters.put("ipv4", Filter.ipv4());
        filters.put("ipv6", Filter.ipv6());
        filters.put("tcp", new Filter(packet -> packet.protocol() == Packet.TCP && !packet.isLaterFragment()));
        filters.put("udp", new Filter(packet -> packet.protocol() == Packet.UDP && !packet.isLaterFragment()));
        var reader = new CaptureReader(file);
        Graph graph = new Graph().source("in", reader);
        filters.forEach((name, filter) -> graph.add(name, filter, "in"));
        Exception failure = run(graph.add("out", new Dropper(), filters.keySet().toArray(String[]::new)));
        Map<String, Long> counts = new LinkedHashMap<>(Map.of("packets", reader.count()));
        filters.forEach((name, filter) -> counts.put(name, filter.passed()));
        return report(counts, failure);
    }

    @Command(description = "Send IPv4's TCP to 192.168.0.11 and its UDP to 192.168.0.22. Keep only TCP and UDP.")
    int redirect(@Parameters(paramLabel = "IN") Path in, @Parameters(paramLabel = "OUT") Path out)
            throws IOException, InterruptedException {
        if (Files.exists(in) && Files.exists(out) && Files.isSameFile(in, out)) {
            throw new IllegalArgumentException("IN and OUT are the same file, which would be lost. Choose another.");
        }
        var reader = new CaptureReader(in);
        var writer = new CaptureWriter(out);
        Exception failure = run(Redirect.graph(reader, writer));
        Map<String, Long> counts = new LinkedHashMap<>(Map.of("packets", reader.count()));
        counts.put("written", writer.count());
        return report(counts, failure);
    }

    @Command(description = "Make test traffic: TCP and UDP, to the loopback address.", showDefaultValues = true)
    int generate(@Parameters(paramLabel = "OUT") Path out,
            @Option(names = "--packets", paramLabel = "N", defaultValue = "1000") long packets,
            @Option(names = "--size", paramLabel = "BYTES", defaultValue = "128") int size,
            @Option(names = "--ipv6", paramLabel = "PERCENT", defaultValue = "20") int ipv6,
            @Option(names = "--seed", paramLabel = "N", defaultValue = "1") long seed) throws InterruptedException {
        var writer = new CaptureWriter(out);
        var traffic = new Traffic(packets, size, ipv6, seed);
        Exception failure = run(new Graph().source("in", traffic).add("out", writer, "in"));
        return report(Map.of("written", writer.count()), failure);
    }

    private static Exception run(Graph graph) throws InterruptedException {
        try {
            graph.build(TRANSPORT).run();
            return null;
        } catch (ProcessorException failure) {
            return failure;
        }
    }

    /** Prints what was done, even if it then failed, and returns the exit status. */
    private int report(Map<String, Long> counts, Exception failure) {
        Map<String, Object> fields = new LinkedHashMap<>(counts);
        if (failure != null) {
            Throwable cause = failure instanceof ProcessorException ? failure.getCause() : failure;
            String message = cause.getMessage() == null ? cause.toString() : cause.getMessage();
            System.err.println(message);
            fields.put("message", quoted(message));
            if (cause instanceof CaptureException fault) {
                fields.put("offset", fault.offset());
            }
        }
        if (json) {
            System.out.println(fields.entrySet().stream().map(field -> quoted(field.getKey()) + ":" + field.getValue())
                    .collect(Collectors.joining(",", "{", "}")));
        } else {
            counts.forEach((name, count) -> System.out.printf("%-8s %d%n", name, count));
        }
        if (failure == null) {
            return 0;
        }
        return failure instanceof IllegalArgumentException ? 2 : 1;
    }

    private static String quoted(String text) {
        return text.chars().mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                ? String.format("\\u%04x", c) : Character.toString(c)).collect(Collectors.joining("", "\"", "\""));
    }
}
