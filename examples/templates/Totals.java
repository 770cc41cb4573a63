import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Totals {
    final int[] quantities = new Random(42).ints(1000, 0, 100).toArray();

    @Benchmark
    public int loop() {
        int total = 0;
        for (int quantity : quantities) {
            total += quantity;
        }
        return total; // JMH uses whatever is returned.
    }

    @Benchmark
    public int stream() {
        return Arrays.stream(quantities).sum();
    }
}
