package jmpp;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/** Made-up Ethernet traffic with right checksums: TCP and UDP by chance, and the same packets for the same seed. */
public final class Traffic extends Source {
    /** The headers of TCP over IPv6. */
    public static final int SHORTEST = 74;
    public static final int LONGEST = 65_535;
    private static final Packet.Origin ORIGIN = new Packet.Origin(Decoder.ETHERNET, false);
    private static final long START_NANOS = 1_700_000_000_000_000_000L;

    private final ByteBuffer frame;
    private final SplittableRandom random;
    private final long count;
    private final int ipv6Percent;
    private long made;

    /** @param size of each frame, in bytes */
    public Traffic(long count, int size, int ipv6Percent, long seed) {
        if (count < 0 || size < SHORTEST || size > LONGEST || ipv6Percent < 0 || ipv6Percent > 100) {
            throw new IllegalArgumentException("Traffic needs a count from 0 up, a size from " + SHORTEST + " to "
                    + LONGEST + ", and a percentage from 0 to 100.");
        }
        this.count = count;
        this.ipv6Percent = ipv6Percent;
        frame = ByteBuffer.allocate(size);
        random = new SplittableRandom(seed);
    }

    @Override
    public boolean read(Packet into) {
        if (made == count) {
            return false;
        }
        boolean six = random.nextInt(100) < ipv6Percent;
        int protocol = random.nextBoolean() ? Packet.TCP : Packet.UDP;
        int size = frame.capacity();
        int segment = size - (six ? 54 : 34);
        frame.clear().putShort((short) 0x0200).putInt(1).putShort((short) 0x0200).putInt(2);
        if (six) {
            frame.putShort((short) 0x86dd).putInt(6 << 28).putShort((short) segment).put((byte) protocol);
            frame.put((byte) 64).putLong(0x20010db8L << 32).putLong(random.nextInt(2, 255)).putLong(0).putLong(1);
        } else {
            frame.putShort((short) 0x0800).putInt(0x4500_0000 | segment + 20).putInt((int) made << 16);
            frame.putInt(64 << 24 | protocol << 16).putInt(0x0a00_0000 | random.nextInt(2, 255)).putInt(0x7f00_0001);
        }
        int transport = frame.position();
        frame.putShort((short) random.nextInt(49_152, 65_536)).putShort((short) 9);
        if (protocol == Packet.TCP) {
            frame.putInt(random.nextInt()).putInt(1).putInt(0x5018_2000).putInt(0);
        } else {
            frame.putInt(segment << 16);
        }
        // Only the start of the payload is random, so that long packets are quick to make.
        while (frame.position() < Math.min(size, SHORTEST + 16)) {
            frame.put((byte) random.nextInt());
        }
        int addresses = six ? 22 : 26;
        int sum = checksum(protocol + segment, addresses, frame.position());
        frame.putShort(transport + (protocol == Packet.TCP ? 16 : 6),
                (short) (sum == 0 && protocol == Packet.UDP ? 0xffff : sum));
        if (!six) {
            frame.putShort(24, (short) checksum(0, 14, transport));
        }
        frame.get(0, into.refill(ORIGIN, START_NANOS + 1000 * made++, size, size), 0, size);
        into.decode();
        return true;
    }

    private int checksum(int start, int from, int to) {
        int sum = start;
        for (int at = from; at < to; at++) {
            sum += (frame.get(at) & 0xff) << (at % 2 == 0 ? 8 : 0);
        }
        sum = (sum & 0xffff) + (sum >>> 16);
        return ~(sum + (sum >>> 16)) & 0xffff;
    }
}
