package course;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Dispatch {
    interface Fee {
        int on(int price);
    }

    static int total(Fee[] fees) {
        int total = 0;
        for (int i = 0; i < fees.length; i++) {
            total += fees[i].on(i); // The JIT notes which classes come here.
        }
        return total;
    }

    // Each lambda is a class of its own, though all charge the same.
    static final Fee[] KINDS = {
        price -> price >> 3,
        price -> price >> 3,
        price -> price >> 3,
    };

    static Fee[] inRotation(int classes) {
        Fee[] fees = new Fee[1200];
        for (int i = 0; i < fees.length; i++) {
            fees[i] = KINDS[i % classes];
        }
        return fees;
    }

    final Fee[] one = inRotation(1);
    final Fee[] two = inRotation(2);
    final Fee[] three = inRotation(3);

    @Benchmark
    public void oneClass(Output output) {
        output.checksum = total(one);
    }

    @Benchmark
    public void twoClasses(Output output) {
        output.checksum = total(two);
    }

    @Benchmark
    public void threeClasses(Output output) {
        output.checksum = total(three);
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
