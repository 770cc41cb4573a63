package course;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Total {
    // The widest vector that this CPU has. C2 needs it to be a constant.
    static final VectorSpecies<Float> LANES = FloatVector.SPECIES_PREFERRED;

    static float plain(float[] price, float[] size) {
        float total = 0;
        for (int i = 0; i < price.length; i++) {
            total += price[i] * size[i];
        }
        return total;
    }

    // The length is a multiple of any CPU's number of lanes.
    static float byHand(float[] price, float[] size) {
        FloatVector totals = FloatVector.zero(LANES);
        for (int i = 0; i < price.length; i += LANES.length()) {
            FloatVector prices = FloatVector.fromArray(LANES, price, i);
            FloatVector sizes = FloatVector.fromArray(LANES, size, i);
            totals = prices.fma(sizes, totals);
        }
        return totals.reduceLanes(VectorOperators.ADD);
    }

    @Benchmark
    public void loop(Output output) {
        output.checksum = (long) plain(price, size);
    }

    @Benchmark
    public void vectorApi(Output output) {
        output.checksum = (long) byHand(price, size);
    }

    final float[] price = new float[2048];
    final float[] size = new float[2048];

    @Setup
    public void fill() {
        for (int i = 0; i < price.length; i++) {
            price[i] = i % 100; // Whole numbers add up exactly, in any order.
            size[i] = i % 7;
        }
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
