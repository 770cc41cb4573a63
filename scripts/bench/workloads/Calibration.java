package calibration;

import java.util.Random;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.Blackhole;

/** Three methods over one workload, chosen with -Dworkload. The first two do the same work, the third 15% more. */
@State(Scope.Thread)
@Threads(1)
@OperationsPerInvocation(200)
public class Calibration {
    private int usual = 200;
    private int more = 230;
    private LongSupplier step;
    private long value = 1;
    private int at;

    @Setup
    public void choose() throws InterruptedException {
        String workload = System.getProperty("workload");
        if ("SlowSetUp".equals(workload)) {
            Thread.sleep(300);
        }
        step = switch (workload) {
            case "Branchy" -> branchy();
            case "MemoryBound" -> memoryBound();
            case "Allocating" -> () -> ("id=" + (1000 + value++ % 1000)).toUpperCase().hashCode();
            case "SubNanosecond" -> () -> value = (value + 1) ^ 5;
            default -> this::multiply;
        };
    }

    private LongSupplier branchy() {
        byte[] coins = new byte[1 << 18];
        new Random(1).nextBytes(coins);
        return () -> {
            at = (at + 1) % coins.length;
            return coins[at] < 0 ? multiply() : 0;
        };
    }

    /** One cycle through 4 MiB, in random order. */
    private LongSupplier memoryBound() {
        int[] next = new int[1 << 20];
        Random random = new Random(1);
        for (int index = 1; index < next.length; index++) {
            int other = random.nextInt(index);
            next[index] = next[other];
            next[other] = index;
        }
        return () -> at = next[at];
    }

    private long multiply() {
        for (int link = 0; link < 4; link++) {
            value = (value ^ (value >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        return value;
    }

    private void run(int steps, Blackhole sink) {
        for (int left = steps; left > 0; left--) {
            sink.consume(step.getAsLong());
        }
    }

    @Benchmark
    public void original(Blackhole sink) {
        run(usual, sink);
    }

    @Benchmark
    public void copy(Blackhole sink) {
        run(usual, sink);
    }

    @Benchmark
    public void planted(Blackhole sink) {
        run(more, sink);
    }
}
