package jmpp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.lmax.disruptor.BlockingWaitStrategy;
import com.lmax.disruptor.YieldingWaitStrategy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GraphTest {
    private static final class Keeper extends Component {
        final List<String> kept = new ArrayList<>();

        Keeper() {
            super(Role.SINK);
        }

        @Override
        public boolean process(Packet packet) {
            kept.add(Samples.hex(packet));
            return false;
        }
    }

    static List<Transport> transports() {
        return List.of(Transport.disruptor(8), Transport.queue(8), Transport.drainedQueue(8),
                Transport.sharedRing(8, YieldingWaitStrategy::new), Transport.sharedRing(8, BlockingWaitStrategy::new));
    }

    private static Source endless() {
        return new Traffic(Long.MAX_VALUE, 80, 20, 1);
    }

    private static List<String> alone(long seed, Component... components) throws IOException {
        List<Packet> packets = Samples.readAll(new Traffic(3000, 80, 20, seed));
        for (Component component : components) {
            for (var each = packets.iterator(); each.hasNext();) {
                if (!component.process(each.next())) {
                    each.remove();
                }
            }
        }
        return packets.stream().map(Samples::hex).toList();
    }

    @ParameterizedTest
    @MethodSource("transports")
    void aRewriteOnOneBranchShowsOnNoOther(Transport transport) throws Exception {
        List<Keeper> ends = List.of(new Keeper(), new Keeper(), new Keeper());
        new Graph().source("in", new Traffic(3000, 80, 20, 1)).add("plain", ends.get(0), "in")
                .add("a", Rewriter.ports(1, null), "in").add("a out", ends.get(1), "a")
                .add("b", Rewriter.ports(null, 2), "in").add("b out", ends.get(2), "b").build(transport).run();
        assertEquals(List.of(alone(1), alone(1, Rewriter.ports(1, null)), alone(1, Rewriter.ports(null, 2))),
                ends.stream().map(end -> end.kept).toList());
    }

    @ParameterizedTest
    @MethodSource("transports")
    void aJoinKeepsEachInputsOrderAndEveryStageCounts(Transport transport) throws Exception {
        Keeper joined = new Keeper();
        Filter tcp = Filter.tcp();
        Dropper side = new Dropper();
        new Graph().add("out", joined, "tcp", "two").add("tcp", tcp, "one").add("side", side, "two")
                .source("one", new Traffic(3000, 80, 20, 1)).source("two", new Traffic(3000, 80, 20, 2))
                .build(transport).run();
        List<String> filtered = alone(1, Filter.tcp());
        for (List<String> input : List.of(filtered, alone(2))) {
            assertEquals(input, joined.kept.stream().filter(new HashSet<>(input)::contains).toList());
        }
        assertEquals(List.of(3000L, (long) filtered.size(), 3000L + filtered.size(), 3000L),
                List.of(tcp.count(), tcp.passed(), joined.count(), side.count()));
    }

    @ParameterizedTest
    @MethodSource("transports")
    void shutdownDrains(Transport transport) throws Exception {
        Source source = endless();
        Dropper end = new Dropper();
        Processor processor = Redirect.graph(source, end).build(transport);
        processor.initialise();
        assertEquals(0, source.count());
        processor.start();
        while (end.count() < 500) {
            Thread.sleep(1);
        }
        processor.shutdown();
        assertEquals(source.count(), end.count());
        assertThrows(IllegalStateException.class, processor::start);
    }

    @ParameterizedTest
    @MethodSource("transports")
    void aFailureStopsEveryThreadAndGivesItsCause(Transport transport) {
        for (int trial = 0; trial < 30; trial++) {
            Error cause = new StackOverflowError();
            int[] left = {trial * 7};
            Filter failing = new Filter(packet -> {
                if (left[0]-- == 0) {
                    throw cause;
                }
                return true;
            });
            Processor processor = new Graph().source("a", endless()).source("b", endless())
                    .add("bad", failing, "a", "b").add("beside", new Dropper(), "a", "b")
                    .add("after", new Dropper(), "bad").build(transport);
            ProcessorException failure = assertThrows(ProcessorException.class, processor::run);
            assertSame(cause, failure.getCause());
            assertTrue(failure.getMessage().contains("\"bad\""));
            assertTrue(Thread.getAllStackTraces().keySet().stream().noneMatch(t -> t.getName().startsWith("jmpp ")));
        }
    }

    private static void refused(String words, UnaryOperator<Graph> wiring) {
        String message = assertThrows(IllegalArgumentException.class,
                () -> wiring.apply(new Graph().source("in", endless())).build(Transport.queue(8))).getMessage();
        assertTrue(message.contains(words), message);
    }

    @Test
    void badWiringIsRefusedByName() {
        refused("cycle: a > b > c > a", g -> g.add("a", Filter.tcp(), "in", "c").add("b", Filter.tcp(), "a")
                .add("c", Filter.tcp(), "b").add("out", new Dropper(), "c"));
        refused("cycle: a > a", g -> g.add("a", Filter.tcp(), "in", "a"));
        refused("\"in\" is dangling", g -> g);
        refused("\"a\" is dangling", g -> g.add("a", Filter.tcp(), "in"));
        refused("\"a\" is dangling", g -> g.add("a", new Dropper()));
        refused("no such stage", g -> g.add("a", new Dropper(), "inn"));
        refused("Two stages", g -> g.add("in", new Dropper(), "in"));
        refused("\"a\" sends nothing on", g -> g.add("a", new Dropper(), "in").add("b", new Dropper(), "a"));
        Dropper twice = new Dropper();
        refused("already in use", g -> g.add("a", twice, "in").add("b", twice, "in"));
    }
}
