package course;

import hotpath.Report;
import hotpath.Team;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;

public class Counters {
    static final int SPACING = 16; // Longs, so each has its own cache line.
    static final int MOST_THREADS = 16;
    final AtomicLongArray values =
            new AtomicLongArray((MOST_THREADS + 2) * SPACING);
    long guarded;

    synchronized void withLock(int member) {
        guarded++;
    }

    void withAtomic(int member) {
        values.getAndIncrement(SPACING);
    }

    void withCas(int member) {
        long seen = values.get(SPACING);
        while (!values.compareAndSet(SPACING, seen, seen + 1)) {
            seen = values.get(SPACING);
        }
    }

    // Right only if no other thread writes to this place. Any may read it.
    void asOnlyWriter(int member) {
        int own = (member + 1) * SPACING;
        values.setRelease(own, values.getPlain(own) + 1);
    }

    static final int ORDERS = 1 << 18; // In all, however many threads.

    void takeTurn(String name, IntConsumer count, int threads, boolean counts)
            throws InterruptedException {
        long ns = Team.run(threads, member -> {
            for (int i = 0; i < ORDERS / threads; i++) {
                count.accept(member);
            }
        });
        long total = guarded;
        guarded = 0;
        for (int i = 0; i < values.length(); i++) {
            total += values.getAndSet(i, 0);
        }
        if (counts) {
            Report.time(name + "/" + threads, (double) ns / ORDERS);
            Report.checksum(name + "/" + threads, total);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Counters all = new Counters();
        int most = Math.min(Team.cores(), MOST_THREADS);
        for (int turn = -4; turn < 10; turn++) { // The first four warm up.
            for (int n = 1; n <= most; n *= 2) {
                all.takeTurn("Synchronized", all::withLock, n, turn >= 0);
                all.takeTurn("Atomic", all::withAtomic, n, turn >= 0);
                all.takeTurn("Cas", all::withCas, n, turn >= 0);
                all.takeTurn("OneWriter", all::asOnlyWriter, n, turn >= 0);
            }
        }
    }
}
