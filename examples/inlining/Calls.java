package course;

import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Calls {
    // The same method twice. Only the first is kept from being inlined.
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static int markedUpCalled(int price) {
        return price + (price >> 3);
    }

    static int markedUp(int price) {
        return price + (price >> 3);
    }

    @Benchmark
    public void called(Output output) {
        int total = 0;
        for (int price : prices) {
            total += markedUpCalled(price);
        }
        output.checksum = total;
    }

    @Benchmark
    public void inlined(Output output) {
        int total = 0;
        for (int price : prices) {
            total += markedUp(price);
        }
        output.checksum = total;
    }

    final int[] prices = new Random(42).ints(1000, 0, 10_000).toArray();

    // JMH reads `checksum` after each iteration.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
