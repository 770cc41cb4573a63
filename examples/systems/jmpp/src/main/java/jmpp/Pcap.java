package jmpp;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The classic format: a header of 24 bytes, then 16 before each packet. */
final class Pcap implements CaptureReader.Format {
    static final int MICROS = 0xa1b2c3d4;
    static final int NANOS = 0xa1b23c4d;

    private final CaptureInput input;
    private final Packet.Origin origin;

    Pcap(CaptureInput input) throws IOException {
        this.input = input;
        ByteBuffer header = input.need(24);
        boolean fine = header.getInt() == NANOS;
        if (header.getShort() != 2) {
            throw input.fault("the pcap version is not 2");
        }
        input.skip(14);
        origin = new Packet.Origin(header.getInt() & 0xffff, fine);
    }

    @Override
    public boolean read(Packet into) throws IOException {
        if (!input.startRecord()) {
            return false;
        }
        ByteBuffer header = input.need(16);
        long nanos = Integer.toUnsignedLong(header.getInt()) * 1_000_000_000
                + Integer.toUnsignedLong(header.getInt()) * (origin.fineClock() ? 1 : 1000);
        input.take(into, origin, nanos, header.getInt(), header.getInt());
        return true;
    }
}
