package org.openjdk.jmh.runner;

import com.sun.management.ThreadMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Running totals of what a fork does besides taking time. */
final class JvmMetrics {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private final CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();

    /** By every thread but the caller's, which is the harness. */
    long allocatedBytes() {
        return threads.getTotalThreadAllocatedBytes() - threads.getCurrentThreadAllocatedBytes();
    }

    int liveThreads() {
        return threads.getThreadCount();
    }

    long gcMs() {
        long total = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            total += Math.max(0, collector.getCollectionTime());
        }
        return total;
    }

    long jitMs() {
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }
}
