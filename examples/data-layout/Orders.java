package course;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Orders {
    static class Order {
        long id, account, placedAt, expiresAt;
        int price, quantity;
    }

    static int fromObjects(Order[] orders) {
        int total = 0;
        for (Order order : orders) {
            total += order.quantity; // The reference, then the field.
        }
        return total;
    }

    static int fromColumn(int[] quantities) {
        int total = 0;
        for (int quantity : quantities) {
            total += quantity;
        }
        return total;
    }

    @Benchmark
    public void objects(Output output) {
        output.checksum = fromObjects(inOrder);
    }

    @Benchmark
    public void scattered(Output output) {
        output.checksum = fromObjects(shuffled);
    }

    @Benchmark
    public void column(Output output) {
        output.checksum = fromColumn(quantities);
    }

    static final int COUNT = 1 << 18;
    final Order[] inOrder = new Order[COUNT];
    final int[] quantities = new int[COUNT];
    Order[] shuffled;

    @Setup
    public void makeOrders() {
        for (int i = 0; i < COUNT; i++) {
            inOrder[i] = new Order();
            inOrder[i].quantity = i % 100;
            quantities[i] = i % 100;
        }
        // The same objects, as a list is after much sorting and churn.
        shuffled = inOrder.clone();
        Collections.shuffle(Arrays.asList(shuffled), new Random(42));
    }

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
