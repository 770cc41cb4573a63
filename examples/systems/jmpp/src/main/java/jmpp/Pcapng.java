package jmpp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Blocks, each with its length at both ends. A section has a byte order and interfaces of its own. */
final class Pcapng implements CaptureReader.Format {
    static final int SECTION = 0x0a0d0d0a;
    static final int ORDER_MARK = 0x1a2b3c4d;
    static final int INTERFACE = 1;
    static final int ENHANCED_PACKET = 6;
    static final int RESOLUTION = 9;
    private static final int OLD_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    private static final int TIME_OFFSET = 14;
    private static final int MOST_INTERFACES = 65_536;
    private static final long BILLION = 1_000_000_000;

    private record Interface(Packet.Origin origin, long snapLength, long ticksPerSecond, long offsetSeconds) {
        long nanos(long ticks) {
            long part = Long.remainderUnsigned(ticks, ticksPerSecond);
            return (Long.divideUnsigned(ticks, ticksPerSecond) + offsetSeconds) * BILLION
                    + (ticksPerSecond <= BILLION ? part * BILLION / ticksPerSecond
                            : (long) (part / (ticksPerSecond / 1e9)));
        }
    }

    private final CaptureInput input;
    private final List<Interface> interfaces = new ArrayList<>();
    private long size;

    Pcapng(CaptureInput input) {
        this.input = input;
    }

    @Override
    public boolean read(Packet into) throws IOException {
        while (input.startRecord()) {
            int type = input.need(4).getInt();
            if (type == SECTION && !input.orderBy(4, ORDER_MARK, ORDER_MARK)) {
                throw input.fault("a section has no byte-order mark");
            }
            size = Integer.toUnsignedLong(input.need(4).getInt());
            if (size < 12 || size % 4 != 0) {
                throw input.fault("a block claims a length of " + size + ", which no block can have");
            }
            switch (type) {
                case SECTION -> section();
                case INTERFACE -> describeInterface();
                case ENHANCED_PACKET, OLD_PACKET -> packet(into, type);
                case SIMPLE_PACKET -> simplePacket(into);
                default -> { }
            }
            input.skip(left());
            if (input.need(4).getInt() != (int) size) {
                throw input.fault("a block's two lengths differ");
            }
            if (type == ENHANCED_PACKET || type == OLD_PACKET || type == SIMPLE_PACKET) {
                return true;
            }
        }
        return false;
    }

    /** Of the block, before its closing length. */
    private long left() {
        return size - 4 - input.readOfRecord();
    }

    private void mustHold(long count) throws CaptureException {
        if (count > left()) {
            throw input.fault("a block is too short for what is in it");
        }
    }

    private ByteBuffer fields(int count) throws IOException {
        mustHold(count);
        return input.need(count);
    }

    private void section() throws IOException {
        ByteBuffer fields = fields(16);
        fields.getInt();
        if (fields.getShort() != 1) {
            throw input.fault("the pcapng version is not 1");
        }
        interfaces.clear();
    }

    private void describeInterface() throws IOException {
        ByteBuffer fields = fields(8);
        int linkType = fields.getChar();
        fields.getChar();
        long snapLength = Integer.toUnsignedLong(fields.getInt());
        long ticks = 1_000_000;
        long offset = 0;
        while (left() >= 4) {
            int code = fields(4).getChar();
            int padded = (fields.getChar() + 3) & ~3;
            if (code == 0) {
                break;
            }
            mustHold(padded);
            if (code == RESOLUTION && padded == 4) {
                ticks = ticksPerSecond(fields(4).get(fields.position()));
            } else if (code == TIME_OFFSET && padded == 8) {
                offset = fields(8).getLong(fields.position());
            }
            input.skip(padded);
        }
        if (interfaces.size() == MOST_INTERFACES) {
            throw input.fault("a section has more than " + MOST_INTERFACES + " interfaces");
        }
        interfaces.add(new Interface(new Packet.Origin(linkType, 1_000_000 % ticks != 0), snapLength, ticks, offset));
    }

    /** A power of 10, or with its top bit set, of 2. */
    private long ticksPerSecond(byte resolution) throws CaptureException {
        double ticks = Math.pow(resolution < 0 ? 2 : 10, resolution & 0x7f);
        if (ticks >= Long.MAX_VALUE) {
            throw input.fault("an interface's clock has more ticks in a second than a time stamp can count");
        }
        return (long) ticks;
    }

    private Interface numbered(int id) throws CaptureException {
        if (id < 0 || id >= interfaces.size()) {
            throw input.fault("a packet is from interface " + Integer.toUnsignedString(id) + ", and there is none");
        }
        return interfaces.get(id);
    }

    private void packet(Packet into, int type) throws IOException {
        ByteBuffer fields = fields(20);
        int at = fields.position();
        Interface from = numbered(type == OLD_PACKET ? fields.getChar(at) : fields.getInt(at));
        input.skip(4);
        long ticks = (long) fields.getInt() << 32 | Integer.toUnsignedLong(fields.getInt());
        int captured = fields.getInt();
        int onWire = fields.getInt();
        mustHold(Integer.toUnsignedLong(captured));
        input.take(into, from.origin, from.nanos(ticks), captured, onWire);
    }

    private void simplePacket(Packet into) throws IOException {
        long onWire = Integer.toUnsignedLong(fields(4).getInt());
        Interface from = numbered(0);
        long captured = from.snapLength == 0 ? onWire : Math.min(onWire, from.snapLength);
        mustHold(captured);
        input.take(into, from.origin, 0, (int) captured, (int) onWire);
    }
}
