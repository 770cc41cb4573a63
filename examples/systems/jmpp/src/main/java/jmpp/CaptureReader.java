package jmpp;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Streams a pcap or pcapng capture, which may be gzipped. A fault in it is a {@link CaptureException}. */
public final class CaptureReader extends Source {
    /** One of the two file formats. */
    interface Format {
        boolean read(Packet into) throws IOException;
    }

    private final InputStream stream;
    private Format format;

    public CaptureReader(Path path) throws IOException {
        this(new FileInputStream(path.toFile()));
    }

    public CaptureReader(InputStream stream) {
        this.stream = stream;
    }

    @Override
    protected void open() throws IOException {
        CaptureInput input = new CaptureInput(unpacked());
        if (!input.startRecord()) {
            throw input.fault("the file is empty");
        }
        if (input.orderBy(0, Pcapng.SECTION, Pcapng.SECTION)) {
            format = new Pcapng(input);
        } else if (input.orderBy(0, Pcap.MICROS, Pcap.NANOS)) {
            format = new Pcap(input);
        } else {
            throw input.fault("this is neither a pcap nor a pcapng file");
        }
    }

    private InputStream unpacked() throws IOException {
        var peeking = new PushbackInputStream(stream, 2);
        byte[] start = peeking.readNBytes(2);
        peeking.unread(start);
        try {
            boolean zipped = start.length == 2 && start[0] == 0x1f && start[1] == (byte) 0x8b;
            return zipped ? new GZIPInputStream(peeking, 1 << 16) : peeking;
        } catch (EOFException cut) {
            throw new CaptureException(0, "the compressed file is cut off");
        }
    }

    @Override
    public boolean read(Packet into) throws IOException {
        if (format == null) {
            open();
        }
        return format.read(into);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
