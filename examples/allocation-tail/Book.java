package course;

import hotpath.Report;
import org.HdrHistogram.Histogram;

public class Book {
    static final class Order {
        long id;
        final byte[] details = new byte[400];
    }

    static final int ORDERS = 400_000;
    static final long GAP_NS = 1000; // An order arrives every microsecond.
    static final Order[] BOOK = new Order[50_000];

    // Each new order takes the place of the oldest.
    static void add(int id, boolean reuse) {
        int slot = id % BOOK.length;
        Order order = reuse ? BOOK[slot] : new Order();
        order.id = id;
        order.details[0] = (byte) id;
        if (!reuse) {
            BOOK[slot] = order; // The old one is now garbage.
        }
    }

    // It times from when an order was due, so a pause counts against
    // all of those that had to wait for it.
    static long trade(boolean reuse, Histogram latency) {
        long start = System.nanoTime();
        for (int id = 0; id < ORDERS; id++) {
            long due = start + id * GAP_NS;
            long now = System.nanoTime();
            while (now < due) {
                now = System.nanoTime();
            }
            add(id, reuse);
            latency.recordValue(System.nanoTime() - due);
        }
        long ids = 0;
        for (Order order : BOOK) {
            ids += order.id;
        }
        return ids;
    }

    public static void main(String[] args) {
        Histogram fresh = new Histogram(10_000_000_000L, 3);
        Histogram reused = new Histogram(10_000_000_000L, 3);
        for (int turn = 0; turn < 2; turn++) { // The first is to warm up.
            fresh.reset();
            reused.reset();
            Report.checksum("Fresh", trade(false, fresh));
            System.gc(); // So that no collection is left over.
            Report.checksum("Reused", trade(true, reused));
        }
        Report.latency("Fresh", fresh);
        Report.latency("Reused", reused);
    }
}
