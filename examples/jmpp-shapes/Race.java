import hotpath.Report;
import java.util.List;
import java.util.Map;
import jmpp.Transport;
import jmpp.bench.Shape;

public class Race {
    static final int CAPACITY = 1024;
    static final int PACKETS = 100_000;

    public static void main(String[] args) throws Exception {
        Report.designedForCores(2); // Its threads can share two.
        // The components are the same. Only what joins them differs.
        var transports = List.of(
            Map.entry("Queue", Transport.queue(CAPACITY)),
            Map.entry("Disruptor", Transport.disruptor(CAPACITY)));
        System.out.println(Shape.crowding());
        Shape.warmUp(transports);
        Shape.PIPELINE.race(transports, PACKETS, 4, "pipeline");
        Shape.CONSUMERS.race(transports, PACKETS, 4, "consumers");
        Shape.PRODUCERS.race(transports, PACKETS, 4, "producers");
    }
}
