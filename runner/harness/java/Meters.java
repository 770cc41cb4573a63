package org.openjdk.jmh.runner;

import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Running totals of what a fork does besides taking time. */
final class Meters {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private final CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    private File worker;

    /** By every thread but the caller's, which is the harness. */
    long allocatedBytes() {
        return threads.getTotalThreadAllocatedBytes() - threads.getCurrentThreadAllocatedBytes();
    }

    long collectingMs() {
        long total = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            total += Math.max(0, collector.getCollectionTime());
        }
        return total;
    }

    long compilingMs() {
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }

    /** Java does not tell a thread's number, so the benchmark's is taken to be the busiest during an iteration. */
    void findWorker(Runnable iteration) {
        Map<File, Long> before = new HashMap<>();
        for (File task : new File("/proc/self/task").listFiles()) {
            before.put(task, schedulerCount(task, 0));
        }
        iteration.run();
        long most = 0;
        for (Map.Entry<File, Long> task : before.entrySet()) {
            long ran = schedulerCount(task.getKey(), 0) - task.getValue();
            if (ran > most) {
                most = ran;
                worker = task.getKey();
            }
        }
    }

    /** How long that thread has been ready to run without a core. */
    long waitedNs() {
        return worker == null ? 0 : schedulerCount(worker, 1);
    }

    /** It is 0 for a thread that has ended, and where the kernel keeps no count. */
    private static long schedulerCount(File task, int field) {
        try (InputStream counts = new FileInputStream(new File(task, "schedstat"))) {
            return Long.parseLong(new String(counts.readNBytes(100), StandardCharsets.ISO_8859_1).split(" ")[field]);
        } catch (IOException absent) {
            return 0;
        }
    }
}
