package course;

import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Shapes {
    static int onDense(int type, int book) {
        return switch (type) {
            case 0 -> book + 7;
            case 1 -> book ^ 0x55;
            case 2 -> book * 3;
            case 3 -> book - 11;
            case 4 -> book << 1 | 1;
            case 5 -> book >>> 1;
            case 6 -> ~book;
            case 7 -> book * 5 + 1;
            default -> book;
        };
    }

    static int onSparse(int type, int book) {
        return switch (type) {
            case 1 -> book + 7;
            case 20 -> book ^ 0x55;
            case 300 -> book * 3;
            case 450 -> book - 11;
            case 5000 -> book << 1 | 1;
            case 7500 -> book >>> 1;
            case 60000 -> ~book;
            case 99000 -> book * 5 + 1;
            default -> book;
        };
    }

    @Benchmark
    public void sparse(Output output) {
        int book = 0;
        for (int type : sparseTypes) {
            book = onSparse(type, book);
        }
        output.checksum = book;
    }

    @Benchmark
    public void dense(Output output) {
        int book = 0;
        for (int type : denseTypes) {
            book = onDense(type, book);
        }
        output.checksum = book;
    }

    static final int[] LABELS = {1, 20, 300, 450, 5000, 7500, 60000, 99000};

    @Param({"0", "100"})
    int percent;
    final int[] denseTypes = new int[50_000];
    final int[] sparseTypes = new int[50_000];

    // In random order. `percent` are the first type, and the rest any.
    @Setup
    public void makeFeed() {
        Random random = new Random(42);
        for (int i = 0; i < denseTypes.length; i++) {
            denseTypes[i] = random.nextInt(100) < percent ? 0 : random.nextInt(8);
            sparseTypes[i] = LABELS[denseTypes[i]];
        }
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
