package course;

import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Both {
    static int countLogical(int[] sizes, int[] accounts) {
        int found = 0;
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] >= 1000 && accounts[i] < 10) {
                found++;
            }
        }
        return found;
    }

    static int countBitwise(int[] sizes, int[] accounts) {
        int found = 0;
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] >= 1000 & accounts[i] < 10) {
                found++;
            }
        }
        return found;
    }

    @Benchmark
    public void logical(Output output) {
        output.checksum = countLogical(sizes, accounts);
    }

    @Benchmark
    public void bitwise(Output output) {
        output.checksum = countBitwise(sizes, accounts);
    }

    // Half of the orders are large, and 1 account in 100 is under 10.
    final int[] sizes = new Random(1).ints(50_000, 0, 2000).toArray();
    final int[] accounts = new Random(2).ints(50_000, 0, 1000).toArray();

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
