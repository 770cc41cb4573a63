package course;

import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.Blackhole;

@State(Scope.Thread)
public class Traps {
    static final double CONSTANT = 1234.5;
    double price = 1234.5; // Not final, so the JIT has to read it.

    static double cubeRoot(double x) {
        double guess = x / 100;
        guess = (2 * guess + x / (guess * guess)) / 3;
        guess = (2 * guess + x / (guess * guess)) / 3;
        return (2 * guess + x / (guess * guess)) / 3;
    }

    @Benchmark
    public void honest(Blackhole hole, Output output) {
        double root = cubeRoot(price);
        hole.consume(root); // It counts as used.
        output.checksum = (long) root;
    }

    @Benchmark
    public void folded(Blackhole hole, Output output) {
        double root = cubeRoot(CONSTANT); // Known while compiling.
        hole.consume(root);
        output.checksum = (long) root;
    }

    @Benchmark
    public void deleted() {
        cubeRoot(price); // Nobody uses the result.
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
