package jmpp;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Writes packets to a file: as pcapng if its name ends so, and otherwise as pcap. */
public final class CaptureWriter extends Component {
    private static final long BILLION = 1_000_000_000;
    private final ByteBuffer buffer = ByteBuffer.allocate(Packet.LONGEST + 1024).order(ByteOrder.LITTLE_ENDIAN);
    private final Path path;
    private final boolean nextGeneration;
    private OutputStream file;
    /** A pcap file has one link type and one kind of clock, which are its first packet's. */
    private Packet.Origin first;
    /** A pcapng file gets an interface for each link type. */
    private int[] interfaces = {};

    public CaptureWriter(Path path) {
        super(Role.SINK);
        this.path = path;
        nextGeneration = path.toString().toLowerCase(Locale.ROOT).endsWith(".pcapng");
    }

    @Override
    protected void open() throws IOException {
        file = new FileOutputStream(path.toFile());
        if (nextGeneration) {
            buffer.putInt(Pcapng.SECTION).putInt(28).putInt(Pcapng.ORDER_MARK).putInt(1).putLong(-1).putInt(28);
        }
    }

    @Override
    public boolean process(Packet packet) throws IOException {
        if (buffer.remaining() < packet.length + 128) {
            flush();
        }
        if (nextGeneration) {
            putBlock(packet);
        } else {
            putRecord(packet);
        }
        return false;
    }

    private void putRecord(Packet packet) throws IOException {
        if (first == null) {
            putHeader(packet.origin);
        }
        long tick = first.fineClock() ? 1 : 1000;
        if (packet.origin.linkType() != first.linkType() || packet.nanos % tick != 0) {
            throw new IOException("The packets have several link types or clocks, which pcap cannot hold. Give "
                    + path + " a name that ends in .pcapng.");
        }
        buffer.putInt((int) (packet.nanos / BILLION)).putInt((int) (packet.nanos % BILLION / tick));
        buffer.putInt(packet.length).putInt(packet.wireLength).put(packet.bytes, 0, packet.length);
    }

    private void putHeader(Packet.Origin origin) {
        first = origin;
        buffer.putInt(origin.fineClock() ? Pcap.NANOS : Pcap.MICROS).putShort((short) 2).putShort((short) 4);
        buffer.putLong(0).putInt(Packet.LONGEST).putInt(origin.linkType());
    }

    private void putBlock(Packet packet) {
        int from = interfaceFor(packet.origin.linkType());
        int padding = -packet.length & 3;
        int size = 32 + packet.length + padding;
        buffer.putInt(Pcapng.ENHANCED_PACKET).putInt(size).putInt(from);
        buffer.putInt((int) (packet.nanos >>> 32)).putInt((int) packet.nanos);
        buffer.putInt(packet.length).putInt(packet.wireLength).put(packet.bytes, 0, packet.length);
        buffer.putInt(0).position(buffer.position() - 4 + padding).putInt(size);
    }

    private int interfaceFor(int linkType) {
        for (int known = 0; known < interfaces.length; known++) {
            if (interfaces[known] == linkType) {
                return known;
            }
        }
        interfaces = Arrays.copyOf(interfaces, interfaces.length + 1);
        interfaces[interfaces.length - 1] = linkType;
        buffer.putInt(Pcapng.INTERFACE).putInt(32).putInt(linkType).putInt(Packet.LONGEST);
        // One option, for ticks of 10^-9 s, and then the end of the options.
        buffer.putShort((short) Pcapng.RESOLUTION).putShort((short) 1).putInt(9).putInt(0).putInt(32);
        return interfaces.length - 1;
    }

    private void flush() throws IOException {
        int length = buffer.position();
        buffer.clear();
        file.write(buffer.array(), 0, length);
    }

    @Override
    public void close() throws IOException {
        if (file == null) {
            return;
        }
        try (OutputStream closing = file) {
            if (!nextGeneration && first == null) {
                putHeader(new Packet.Origin(Decoder.ETHERNET, false));
            }
            flush();
        } finally {
            file = null;
        }
    }
}
