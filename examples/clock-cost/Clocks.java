package course;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Clocks {
    final long firstNanos = System.nanoTime();
    final long firstMillis = System.currentTimeMillis();

    @Benchmark
    public void nanoTime(Output output) {
        long now = System.nanoTime();
        output.checksum = now - firstNanos >= 0 ? 1 : 0; // Forwards?
    }

    @Benchmark
    public void currentTimeMillis(Output output) {
        long now = System.currentTimeMillis();
        output.checksum = now - firstMillis >= 0 ? 1 : 0;
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
