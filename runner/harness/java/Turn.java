package hotpath;

import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.results.RawResults;

/**
 * One stretch of JMH's timed loop, between which the process is stopped so that other benchmarks can run. JMH thinks of
 * each as an iteration. The code that it generates calls this class: see Generator.java.
 */
public final class Turn {
    /** Whether this turn is the first of what the snippet knows as an iteration, and so runs its set-up. */
    public static volatile boolean startsIteration;
    /** Whether it is the last, and so runs its tear-down. */
    public static volatile boolean endsIteration;
    /** Over all threads and turns: how long the loop has run, and how much of that it waited for a core. */
    public static final AtomicLong LOOP_NS = new AtomicLong();
    public static final AtomicLong WAITED_NS = new AtomicLong();

    /** A loop that waits for the clock to reach some time takes that long whether or not it has a core. */
    private static final boolean READS_CLOCK = Boolean.getBoolean("hotpath.readsClock");

    private final double waitedNs = Kernel.waitedNs();
    private final long timesBlocked = Kernel.timesBlocked();
    private final long processCpuNs = Kernel.processCpuNs();

    /**
     * A thread that never blocked, not even for a collection, wanted its core for the whole turn. So any part of the
     * turn in which none of the JVM's threads ran went to another process, or to the host of a virtual machine.
     */
    public void end(ThreadParams thread, RawResults results) {
        long usedCpuNs = Kernel.processCpuNs() - processCpuNs;
        long lengthNs = results.stopTime - results.startTime;
        if (!READS_CLOCK && Kernel.timesBlocked() == timesBlocked) {
            results.stopTime -= Math.max(0, lengthNs - usedCpuNs);
        }
        ThreadTotals.add(thread, results);
        LOOP_NS.addAndGet(lengthNs);
        WAITED_NS.addAndGet((long) (Kernel.waitedNs() - waitedNs));
    }
}
