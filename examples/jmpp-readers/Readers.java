import com.lmax.disruptor.YieldingWaitStrategy;
import hotpath.Report;
import java.io.IOException;
import jmpp.*;
import jmpp.bench.*;

public class Readers {
    public static void main(String[] args) throws Exception {
        Report.designedForCores(2); // Its threads can share two.
        // Both have room for every packet, so neither is ever full.
        var queue = Transport.queue(32_768);
        var ring = Transport.sharedRing(32_768, YieldingWaitStrategy::new);
        for (int round = -1; round < 2; round++) {
            for (int work = 250; work <= 16_000; work *= 4) {
                var first = time(queue, 3, work);
                var second = time(ring, 1, work); // One thread reads it all.
                var third = time(ring, 3, work);
                if (round >= 0) {
                    first.report("QueueAtOnce/" + work);
                    second.report("RingInTurn/" + work);
                    third.report("RingAtOnce/" + work);
                }
            }
        }
        System.out.println(Shape.crowding());
    }

    static Shape.Timed time(Transport transport, int threads, int work)
            throws Exception {
        int packets = 3 * Math.min(10_000, 20_000_000 / work);
        var graph = new Graph();
        var readers = new String[threads];
        for (int i = 0; i < threads; i++) {
            readers[i] = "in " + i;
            graph.source(readers[i], new Slow(packets / threads, work));
        }
        var out = new Dropper();
        graph.add("out", out, readers);
        return Shape.time(graph.build(transport), packets, out);
    }

    /** A reader with busy work, in place of a decoder that makes objects. */
    static final class Slow extends Source {
        private final Source reader;
        private final int work;
        private long hash;

        Slow(long packets, int work) {
            reader = Replay.reader(packets);
            this.work = work;
        }

        @Override
        public boolean read(Packet into) throws IOException {
            long mixed = hash;
            for (int i = 0; i < work; i++) {
                mixed = mixed * 31 ^ i;
            }
            hash = mixed;
            return reader.read(into);
        }
    }
}
