package jmpp;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.ZipException;

/** A window that moves along a capture, so that a file of any size needs the same memory. */
final class CaptureInput {
    private final ByteBuffer window = ByteBuffer.allocate(1 << 16).limit(0);
    private final InputStream stream;
    private long windowStart;
    private long recordStart;

    CaptureInput(InputStream stream) {
        this.stream = stream;
    }

    /** Notes where a record starts, for any error. Returns false at the end of the file. */
    boolean startRecord() throws IOException {
        recordStart = windowStart + window.position();
        return has(1);
    }

    long readOfRecord() {
        return windowStart + window.position() - recordStart;
    }

    CaptureException fault(String what) {
        return new CaptureException(recordStart, what);
    }

    /** Chooses the byte order in which the next four bytes are one of the two marks, if there is one. */
    boolean orderBy(int ahead, int mark, int otherMark) throws IOException {
        need(ahead + 4);
        int seen = window.order(ByteOrder.BIG_ENDIAN).getInt(window.position() + ahead);
        if (seen != mark && seen != otherMark) {
            seen = window.order(ByteOrder.LITTLE_ENDIAN).getInt(window.position() + ahead);
        }
        return seen == mark || seen == otherMark;
    }

    /** The window, with at least that many bytes to take from it. */
    ByteBuffer need(int count) throws IOException {
        if (!has(count)) {
            throw fault("the file is cut off in the middle of a record");
        }
        return window;
    }

    /** Reads a packet's bytes, and decodes them. */
    void take(Packet into, Packet.Origin origin, long nanos, int captured, int onWire) throws IOException {
        if (captured < 0 || captured > Packet.LONGEST) {
            throw fault("a packet claims " + Integer.toUnsignedString(captured) + " bytes, where the most is "
                    + Packet.LONGEST);
        }
        byte[] bytes = into.refill(origin, nanos, captured, onWire);
        for (int done = 0; done < captured;) {
            int part = Math.min(need(1).remaining(), captured - done);
            window.get(bytes, done, part);
            done += part;
        }
        into.decode();
    }

    void skip(long count) throws IOException {
        for (long left = count; left > 0;) {
            int part = (int) Math.min(need(1).remaining(), left);
            window.position(window.position() + part);
            left -= part;
        }
    }

    private boolean has(int count) throws IOException {
        return window.remaining() >= count || refill(count);
    }

    private boolean refill(int count) throws IOException {
        windowStart += window.position();
        window.compact();
        try {
            for (int got = 0; got >= 0 && window.position() < count;) {
                got = stream.read(window.array(), window.position(), window.remaining());
                window.position(window.position() + Math.max(got, 0));
            }
        } catch (EOFException | ZipException damaged) {
            throw fault("the compressed file is cut off or corrupt");
        }
        return window.flip().remaining() >= count;
    }
}
