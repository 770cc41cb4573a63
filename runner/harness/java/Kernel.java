package hotpath;

/** What the harness needs from Linux, and Java cannot do. The code is in harness/cpp/jni.cpp. */
public final class Kernel {
    static {
        System.loadLibrary("cores");
    }

    private Kernel() {}

    public static native int currentCore();

    /** Moves this thread to the core that is {@code steps} after {@code from}. With {@code pin}, it stays there. */
    public static native void moveToCore(int from, int steps, boolean pin);

    /** Lets this thread use any of the process's cores again. */
    public static native void unpin();

    /** How long this thread has been ready to run without a core. */
    public static native double waitedNs();

    /** How many times this thread has given up its core of its own accord. */
    public static native long timesBlocked();

    public static native long processCpuNs();

    /** Reads that much of each end of the heap, which brings it into the caches. */
    public static native void readHeap(long bottomBytes, long topBytes);

    /** Stops every thread, the collector's and the JIT's too, until the runner resumes them. */
    public static native void stopProcess();
}
