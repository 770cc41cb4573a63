package calibration;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** An operation that is sometimes slow, three times over. The planted copy's slow operations take twice as long. */
@State(Scope.Thread)
public class Tails {
    private static final int USUAL_STEPS = 100;
    private static final int STALL_STEPS = 2000;
    private long value = System.nanoTime();

    /** One operation in 32 stalls, at random, and by a varying amount. So p99 lies among the stalls. */
    private long operate(int stall) {
        long next = value;
        boolean stalls = (next >>> 40) % 32 == 0;
        int extra = (int) ((next >>> 20) % STALL_STEPS);
        int steps = stalls ? stall * (STALL_STEPS + extra) : USUAL_STEPS;
        for (int step = 0; step < steps; step++) {
            next = (next ^ (next >>> 29)) * 6364136223846793005L + 1442695040888963407L;
        }
        value = next;
        return next;
    }

    @Benchmark
    public long original() {
        return operate(1);
    }

    @Benchmark
    public long copy() {
        return operate(1);
    }

    @Benchmark
    public long planted() {
        return operate(2);
    }
}
