package hotpath;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.results.RawResults;

/**
 * One thread's time and calls, over all of its turns. JMH averages its threads' own times per operation. Doing that for
 * each turn would give a thread that was starved for one turn an enormous weight.
 */
public final class ThreadTotals {
    private static final Map<Integer, ThreadTotals> ALL = new ConcurrentHashMap<>();

    private final int methodInGroup;
    private double timeNs;
    private double calls;

    private ThreadTotals(int methodInGroup) {
        this.methodInGroup = methodInGroup;
    }

    /** A single shot counts as one call, whatever its batch size. */
    static void add(ThreadParams thread, RawResults turn) {
        ThreadTotals totals = ALL.get(thread.getThreadIndex());
        if (totals == null) {
            totals = new ThreadTotals(thread.getSubgroupIndex());
            ALL.put(thread.getThreadIndex(), totals);
        }
        totals.timeNs += turn.getTime();
        totals.calls += Math.max(1, turn.measuredOps);
    }

    public static void clear() {
        ALL.clear();
    }

    public static Collection<ThreadTotals> all() {
        return ALL.values();
    }

    public int methodInGroup() {
        return methodInGroup;
    }

    public double nsPerCall() {
        return timeNs / calls;
    }
}
