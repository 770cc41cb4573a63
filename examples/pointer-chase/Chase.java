package course;

import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Chase {
    static final int INTS_IN_A_LINE = 16;

    // Each cache line of `links` holds the index of the next.
    static int chase(int[] links, int at) {
        for (int hop = 0; hop < 1000; hop++) {
            at = links[at]; // Only now is the next index known.
        }
        return at;
    }

    @Benchmark
    public void shuffled(Output output) {
        reached = chase(links, reached);
        output.checksum = reached % INTS_IN_A_LINE; // Still on a link.
    }

    @Param({"16", "256", "4096", "65536"})
    int kib;
    int[] links;
    int reached;

    // Sattolo's shuffle, which always makes one tour of everything.
    @Setup
    public void makeTour() {
        Random random = new Random(42);
        links = new int[kib * 1024 / Integer.BYTES];
        for (int line = 1; line < links.length / INTS_IN_A_LINE; line++) {
            int before = random.nextInt(line) * INTS_IN_A_LINE;
            links[line * INTS_IN_A_LINE] = links[before];
            links[before] = line * INTS_IN_A_LINE;
        }
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
