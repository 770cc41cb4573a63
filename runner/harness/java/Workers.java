package org.openjdk.jmh.runner;

import hotpath.Kernel;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads on which JMH runs a benchmark. Cores differ in speed from moment to moment, so each fork takes its turn
 * on the cores where the last had its own.
 */
public final class Workers extends ThreadPoolExecutor {
    private static final AtomicInteger STARTED = new AtomicInteger();
    private static volatile int firstCore = -1;
    private static volatile int lastCore = -1;

    /** JMH calls this, as the property jmh.executor.class names the class. */
    public Workers(int threads, String prefix) {
        super(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
                WorkerThreadFactories.platformWorkerFactory(prefix));
    }

    /** Says where the next turn's threads start, or with -1 leaves that to the scheduler. */
    static void nextTurnOn(int core) {
        firstCore = core;
        STARTED.set(0);
    }

    /** Where the last turn's first thread ended up. The scheduler moves a thread away from a core that is busy. */
    static int lastCore() {
        return lastCore;
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> turn) {
        return super.newTaskFor(() -> {
            // Several threads meet at a barrier first, from which one would often wake on another's core.
            boolean pin = getCorePoolSize() > 1;
            int position = STARTED.getAndIncrement();
            Kernel.moveToCore(firstCore, position, pin);
            T result = turn.call();
            if (position == 0) {
                lastCore = Kernel.currentCore();
            }
            if (pin) {
                Kernel.unpin();
            }
            return result;
        });
    }
}
