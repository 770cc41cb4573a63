package course;

import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Filter {
    static final int ORDERS = 100_000;
    static final int LARGE = 1000;

    static int keepBranchy(int[] sizes, int[] out) {
        int kept = 0;
        for (int size : sizes) {
            if (size >= LARGE) { // Decides what runs next.
                out[kept] = size;
                kept++;
            }
        }
        return kept;
    }

    static int keepBranchless(int[] sizes, int[] out) {
        int kept = 0;
        for (int size : sizes) {
            out[kept] = size;                  // Always write...
            kept += (LARGE - 1 - size) >>> 31; // ...and add 1 if large.
        }
        return kept;
    }

    @Benchmark
    public void branchy(Output output) {
        output.kept = keepBranchy(sizes, output.sizes);
    }

    @Benchmark
    public void branchless(Output output) {
        output.kept = keepBranchless(sizes, output.sizes);
    }

    @Param({"0", "50", "100"})
    int percent;
    int[] sizes;

    @Setup
    public void makeOrders() {
        sizes = orders(percent);
    }

    // 100,000 order sizes in random order, `percent` of them large.
    static int[] orders(int percent) {
        Random random = new Random(42);
        int[] sizes = new int[ORDERS];
        for (int i = 0; i < ORDERS; i++) {
            int base = i % 100 < percent ? LARGE : 0;
            int place = random.nextInt(i + 1);
            sizes[i] = sizes[place];
            sizes[place] = base + random.nextInt(LARGE);
        }
        return sizes;
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        final int[] sizes = new int[ORDERS];
        int kept;

        public long checksum() {
            return Arrays.hashCode(Arrays.copyOf(sizes, kept));
        }
    }
}
