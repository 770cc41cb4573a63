package org.openjdk.jmh.runner;

import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads on which JMH runs a benchmark. Cores differ in speed from moment to moment, so each fork takes its turn
 * on the cores where the last had its own. It also notes whether a thread had to wait for its core.
 */
public final class Workers extends ThreadPoolExecutor {
    private static final double NOTICEABLE_WAIT = 0.2;
    private static final AtomicInteger STARTED = new AtomicInteger();
    private static volatile int firstCore = -1;
    private static volatile boolean disturbed;

    static {
        System.loadLibrary("cores");
    }

    /** JMH calls this, as the property jmh.executor.class names the class. */
    public Workers(int threads, String prefix) {
        super(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
                WorkerThreadFactories.platformWorkerFactory(prefix));
    }

    /** Says where the next iteration's threads start, or with -1 leaves that to the scheduler. */
    static void nextTurnOn(int core) {
        firstCore = core;
        disturbed = false;
        STARTED.set(0);
    }

    static boolean wereDisturbed() {
        return disturbed;
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> iteration) {
        return super.newTaskFor(() -> {
            // Several threads meet at a barrier first, from which one would often wake on another's core.
            boolean stay = getCorePoolSize() > 1;
            moveToCore(firstCore, STARTED.getAndIncrement(), stay);
            double waited = waitedNs();
            long start = System.nanoTime();
            T result = iteration.call();
            if (waitedNs() - waited > NOTICEABLE_WAIT * (System.nanoTime() - start)) {
                disturbed = true;
            }
            if (stay) {
                stopStaying();
            }
            return result;
        });
    }

    static native int currentCore();

    private static native void moveToCore(int from, int steps, boolean stay);

    private static native void stopStaying();

    private static native double waitedNs();
}
