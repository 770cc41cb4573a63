package course;

import hotpath.Report;
import hotpath.Team;
import java.util.concurrent.atomic.AtomicLongArray;

public class Neighbours {
    static final int MOST_THREADS = 8;
    static final int EACH = 500_000;

    static void count(AtomicLongArray counters, int own) {
        for (int i = 0; i < EACH; i++) {
            counters.getAndIncrement(own);
        }
    }

    // The JVM may put an array anywhere, but its elements stay in order.
    // Each turn starts one further on, to try every place in a line.
    static void takeTurn(String name, int spacing, int threads, int turn)
            throws InterruptedException {
        int first = 16 + (turn & 7);
        var counters = new AtomicLongArray(first + 16 * MOST_THREADS);
        long ns = Team.run(threads,
                member -> count(counters, first + member * spacing));
        long total = 0;
        for (int i = 0; i < counters.length(); i++) {
            total += counters.get(i);
        }
        if (turn >= 0) {
            Report.time(name + "/" + threads, (double) ns / EACH);
            Report.checksum(name + "/" + threads, total);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int most = Math.min(Team.cores(), MOST_THREADS);
        for (int turn = -3; turn < 8; turn++) { // The first three warm up.
            for (int threads = 1; threads <= most; threads *= 2) {
                takeTurn("Packed", 1, threads, turn);
                takeTurn("Padded", 16, threads, turn);
            }
        }
    }
}
