package jmpp;

import java.io.IOException;

/** A capture that is cut off or corrupt. */
public final class CaptureException extends IOException {
    private static final long serialVersionUID = 1;
    private final long offset;

    CaptureException(long offset, String fault) {
        super("At byte " + offset + ", " + fault + ".");
        this.offset = offset;
    }

    /** Where the bad record starts. All before it is whole. In a compressed file, it counts unpacked bytes. */
    public long offset() {
        return offset;
    }
}
