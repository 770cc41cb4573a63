package course;

import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Unrolling {
    static void addPlain(int[] a, int[] b, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] + b[i];
        }
    }

    static void addBy4(int[] a, int[] b, int[] out) {
        int i = 0;
        for (; i < out.length - 3; i += 4) {
            out[i] = a[i] + b[i];
            out[i + 1] = a[i + 1] + b[i + 1];
            out[i + 2] = a[i + 2] + b[i + 2];
            out[i + 3] = a[i + 3] + b[i + 3];
        }
        for (; i < out.length; i++) { // The remainder.
            out[i] = a[i] + b[i];
        }
    }

    @Benchmark
    public void plain(Output output) {
        addPlain(first, second, output.sums);
    }

    @Benchmark
    public void by4(Output output) {
        addBy4(first, second, output.sums);
    }

    static final int COUNT = 1003;
    final int[] first = new Random(1).ints(COUNT, 1, 1000).toArray();
    final int[] second = new Random(2).ints(COUNT, 1, 1000).toArray();

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        final int[] sums = new int[COUNT];

        public long checksum() {
            return Arrays.hashCode(sums);
        }
    }
}
