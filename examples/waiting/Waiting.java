package course;

import hotpath.Report;
import hotpath.Team;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import org.HdrHistogram.Histogram;

public class Waiting {
    volatile int posted; // The number of the latest message.
    volatile Thread sleeper;

    void spin(int number) {
        while (posted != number) {
            Thread.onSpinWait();
        }
    }

    void giveWay(int number) {
        while (posted != number) {
            Thread.yield();
        }
    }

    void nap(int number) {
        while (posted != number) {
            LockSupport.parkNanos(50_000);
        }
    }

    void block(int number) {
        sleeper = Thread.currentThread();
        while (posted != number) {
            LockSupport.park(); // An unpark that comes first is remembered.
        }
        sleeper = null;
    }

    void hybrid(int number) {
        long giveUpAt = System.nanoTime() + 50_000;
        while (posted != number && System.nanoTime() < giveUpAt) {
            Thread.onSpinWait();
        }
        if (posted != number) {
            block(number);
        }
    }

    static final int MESSAGES = 201;
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    final Histogram delays = new Histogram(10_000_000_000L, 3);
    volatile int received;
    long sentAt;
    long cpuNs;

    // Each message is sent about `gapUs` after the last was received.
    void send(int gapUs) {
        Random random = new Random(42);
        for (int number = 1; number <= MESSAGES; number++) {
            long due = System.nanoTime() + gapUs * random.nextLong(750, 1250);
            do {
                sentAt = System.nanoTime();
            } while (sentAt < due);
            posted = number;
            LockSupport.unpark(sleeper); // It does nothing with null.
            while (received != number) {
                Thread.onSpinWait();
            }
        }
    }

    void receive(ObjIntConsumer<Waiting> wait) {
        long before = THREADS.getCurrentThreadCpuTime();
        for (int number = 1; number <= MESSAGES; number++) {
            wait.accept(this, number);
            delays.recordValue(System.nanoTime() - sentAt);
            received = posted;
        }
        cpuNs = THREADS.getCurrentThreadCpuTime() - before;
    }

    // A gap of 0 is for warming up.
    static void measure(String name, ObjIntConsumer<Waiting> wait, int gapUs)
            throws InterruptedException {
        Waiting box = new Waiting();
        long ns = Team.run(2, member -> {
            if (member == 0) {
                box.send(gapUs);
            } else {
                box.receive(wait);
            }
        });
        if (gapUs == 0) {
            return;
        }
        String x = "Time between messages (µs)";
        new Report.Plot("Delay", x, "Median delay (µs)")
                .add(name, gapUs, box.delays.getValueAtPercentile(50) / 1e3);
        new Report.Plot("CPU used", x, "Share of a core (%)")
                .add(name, gapUs, Math.min(100, 100.0 * box.cpuNs / ns));
        if (gapUs == 500) { // The histograms are of the longest gap.
            Report.latency(name, box.delays);
            Report.checksum(name, box.received);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int gapUs : new int[] {0, 0, 0, 0, 0, 0, 500, 100, 20, 5}) {
            measure("Spin", Waiting::spin, gapUs);
            measure("Yield", Waiting::giveWay, gapUs);
            measure("Sleep", Waiting::nap, gapUs);
            measure("Park", Waiting::block, gapUs);
            measure("Hybrid", Waiting::hybrid, gapUs);
        }
    }
}
