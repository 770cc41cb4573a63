import com.lmax.disruptor.YieldingWaitStrategy;
import hotpath.Report;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import jmpp.Transport;
import jmpp.bench.Replay;
import jmpp.bench.Shape;

public class FullRing {
    static List<Map.Entry<String, Transport>> transports(int slots) {
        return List.of(
            Map.entry("Queue", Transport.queue(slots)),
            Map.entry("SharedRing",
                Transport.sharedRing(slots, YieldingWaitStrategy::new)),
            Map.entry("RingEach", Transport.disruptor(slots)));
    }

    public static void main(String[] args) throws Exception {
        Report.designedForCores(2); // Its threads can share two.
        System.out.println(Shape.crowding());
        for (var each : transports(8192)) { // To warm up.
            Shape.PRODUCERS.time(each.getValue(), 600_000, Replay::reader);
        }
        for (int slots = 256; slots <= 16_384; slots *= 4) {
            // Enough to fill the ring 30 times.
            Shape.PRODUCERS.race(transports(slots), 30L * slots, 2, "" + slots);
        }
        long began = System.nanoTime();
        for (int i = 0; i < 1000; i++) {
            LockSupport.parkNanos(1); // What next() does while it is full.
        }
        new Report.Bars("parkNanos(1)", "ns", 0)
            .add("One call", (System.nanoTime() - began) / 1000.0);
    }
}
