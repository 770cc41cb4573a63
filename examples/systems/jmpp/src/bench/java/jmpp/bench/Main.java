package jmpp.bench;

import com.lmax.disruptor.YieldingWaitStrategy;
import hotpath.Report;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jmpp.Transport;

/** Lee's three shapes over each transport, and what they allocate. */
public final class Main {
    private static final int CAPACITY = 1024;

    private Main() {}

    public static void main(String[] args) throws Exception {
        var transports = List.of(
                Map.entry("Queue", Transport.queue(CAPACITY)),
                Map.entry("DrainedQueue", Transport.drainedQueue(CAPACITY)),
                Map.entry("SharedRing", Transport.sharedRing(CAPACITY, YieldingWaitStrategy::new)),
                Map.entry("Disruptor", Transport.disruptor(CAPACITY)));
        System.out.println(Shape.crowding());
        Shape.warmUp(transports);
        for (Shape shape : Shape.values()) {
            for (int packets = 100; packets <= 1_000_000; packets *= 10) {
                int rounds = packets < 100_000 ? 8 : 2;
                shape.race(transports, packets, rounds, shape.name().toLowerCase(Locale.ROOT) + ":" + packets);
            }
        }
        var bars = new Report.Bars("Allocation", "Bytes for a packet, by JMH's GC profiler", 0);
        Allocation.bytesPerPacket().forEach(bars::add);
    }
}
