package org.openjdk.jmh.runner;

import hotpath.Kernel;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;

/**
 * Brings a benchmark's objects back into the caches after its JVM has been stopped. G1 keeps old and large objects at
 * the bottom of the heap, and new ones at the top. With another collector, this does nothing.
 */
final class Caches {
    /** More than this would not have stayed in the caches anyway. */
    private static final long MAX_BYTES = 32L << 20;
    private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans();

    private Caches() {}

    static void refill() {
        long old = usedBytes("G1 Old Gen");
        long young = usedBytes("G1 Eden Space") + usedBytes("G1 Survivor Space");
        if (old <= MAX_BYTES) {
            boolean youngFitsToo = old + young <= MAX_BYTES;
            Kernel.readHeap(old, youngFitsToo ? young : 0);
        }
    }

    private static long usedBytes(String name) {
        for (MemoryPoolMXBean pool : POOLS) {
            if (name.equals(pool.getName())) {
                return pool.getUsage().getUsed();
            }
        }
        return 0;
    }
}
