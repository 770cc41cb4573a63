package course;

import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Orders {
    static final int ORDERS = 100_000;
    static final int LARGE = 1000;

    // Copies the large orders to `out`. Both benchmarks call this.
    static int keepLarge(int[] sizes, int[] out) {
        int kept = 0;
        for (int size : sizes) {
            if (size >= LARGE) { // The CPU has to guess this.
                out[kept] = size;
                kept++;
            }
        }
        return kept;
    }

    @Benchmark
    public void shuffled(Output output) {
        output.kept = keepLarge(shuffledSizes, output.sizes);
    }

    @Benchmark
    public void grouped(Output output) {
        output.kept = keepLarge(groupedSizes, output.sizes);
    }

    @Param({"0", "50", "100"})
    int percent;
    int[] shuffledSizes;
    int[] groupedSizes;

    @Setup
    public void makeOrders() {
        shuffledSizes = orders(percent);
        groupedSizes = shuffledSizes.clone();
        Arrays.sort(groupedSizes); // All the small ones first.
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
            return Arrays.stream(sizes, 0, kept).asLongStream().sum();
        }
    }
}
