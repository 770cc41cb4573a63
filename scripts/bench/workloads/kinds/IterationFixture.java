package kinds;

import java.util.SplittableRandom;
import java.util.TreeSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A set that is emptied for each iteration. The variant's grows for as long as the iteration lasts. */
@State(Scope.Thread)
@Measurement(time = 1)
public class IterationFixture {
    private final TreeSet<Long> prices = new TreeSet<>();
    private final SplittableRandom random = new SplittableRandom(1);

    @Setup(Level.Iteration)
    public void empty() {
        prices.clear();
    }

    @Benchmark
    public boolean baseline() {
        return prices.add(random.nextLong(1000));
    }

    @Benchmark
    public boolean variant() {
        return prices.add(random.nextLong());
    }
}
