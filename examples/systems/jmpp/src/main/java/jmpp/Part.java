package jmpp;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;

/** What runs in one stage of a graph: a {@link Source} or a {@link Component}. It is used by one thread, once. */
public abstract sealed class Part implements Closeable permits Source, Component {
    // In the middle of an array, so that no other stage's counts are on the same cache line.
    private static final int COUNT = 16;
    private static final int PASSED = 17;
    private final AtomicLongArray counts = new AtomicLongArray(34);
    /** Changed with volatile order, by one locked instruction while the graph is built. */
    final AtomicBoolean wired = new AtomicBoolean();

    /** How many packets it has read or been given. Any thread may ask, at any time. */
    public final long count() {
        return counts.getOpaque(COUNT);
    }

    /** How many of those it sent on. */
    public final long passed() {
        return counts.getOpaque(PASSED);
    }

    /** Called when the processor is initialised: first for the sources, then for the rest. */
    protected void open() throws IOException {}

    /** Called after its last packet, or after a failure. */
    @Override
    public void close() throws IOException {}

    /**
     * There is one writer, so this needs no locked instruction. Opaque is Java's relaxed order: the JIT must make the
     * store, and it is a plain {@code mov}. A volatile store would also wait until the core's store buffer is empty.
     */
    final void tally(boolean passed) {
        counts.setOpaque(COUNT, counts.getPlain(COUNT) + 1);
        counts.setOpaque(PASSED, counts.getPlain(PASSED) + (passed ? 1 : 0));
    }
}
