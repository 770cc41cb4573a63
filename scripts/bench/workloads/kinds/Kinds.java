package kinds;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Pairs of benchmarks that a careless method of measuring gets wrong. -Dkind chooses a pair. */
@State(Scope.Thread)
public class Kinds {
    private static final int LIVE_OBJECTS = 1 << 19;

    private Supplier<Object> first;
    private Supplier<Object> second;
    private int pending;
    private int length = 128;

    @Setup
    public void choose() {
        switch (System.getProperty("kind")) {
            case "RareFlush" -> rare(100_000, () -> Blackhole.consumeCPU(14_000_000));
            case "RareSleep" -> rare(10_000, () -> LockSupport.parkNanos(2_000_000));
            case "SurvivingGarbage" -> survivingGarbage();
            default -> {
                first = () -> new int[length];
                second = () -> new int[3 * length];
            }
        }
    }

    /** The variant does a quarter of the baseline's work in most operations, and pays for that once in a period. */
    private void rare(int period, Runnable pay) {
        first = () -> {
            Blackhole.consumeCPU(80);
            return this;
        };
        second = () -> {
            Blackhole.consumeCPU(20);
            if (++pending == period) {
                pay.run();
                pending = 0;
            }
            return this;
        };
    }

    /** The variant's objects live long enough for the collector to have to copy them. */
    private void survivingGarbage() {
        Map<Integer, long[]> cache = new HashMap<>();
        first = () -> cache.put(pending++ & 0xFF, new long[4]);
        second = () -> cache.put(pending++ & (LIVE_OBJECTS - 1), new long[4]);
    }

    @Benchmark
    public Object baseline() {
        return first.get();
    }

    @Benchmark
    public Object variant() {
        return second.get();
    }
}
