package hotpath;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/** Threads for a Hotpath program, each on a core of its own. See docs/programs.md. */
public final class Team {
    static {
        System.loadLibrary("cores");
    }

    private Team() {}

    /** How many cores the program may use. */
    public static native int cores();

    private static native void pinToCore(int index);

    /**
     * Calls work with 0 to threads - 1, all at once, each on its own core as far as there are any. Returns the
     * nanoseconds from when the first began until the last ended. If one throws, so does this.
     */
    public static long run(int threads, IntConsumer work) throws InterruptedException {
        AtomicInteger ready = new AtomicInteger();
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        long[] began = new long[threads];
        long[] ended = new long[threads];
        Thread[] team = new Thread[threads];
        for (int i = 0; i < threads; i++) {
            int member = i;
            team[i] = new Thread(() -> {
                pinToCore(member);
                ready.incrementAndGet();
                while (ready.get() < threads) {
                    Thread.yield();
                }
                began[member] = System.nanoTime();
                work.accept(member);
                ended[member] = System.nanoTime();
            });
            team[i].setUncaughtExceptionHandler((thread, error) -> thrown.compareAndSet(null, error));
            team[i].start();
        }
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (int i = 0; i < threads; i++) {
            team[i].join();
            first = Math.min(first, began[i]);
            last = Math.max(last, ended[i]);
        }
        if (thrown.get() != null) {
            throw new IllegalStateException("A thread of the team failed.", thrown.get());
        }
        return last - first;
    }
}
