package jmpp;

/**
 * Mends a checksum from the words that changed, as in RFC 1624. That needs no payload, so it works on a fragment or on
 * a packet that was captured in part. A checksum that was wrong stays wrong.
 */
final class Checksums {
    private static final int ICMPV6 = 58;

    private Checksums() {}

    /** Overwrites whole 16-bit words, and returns the difference that it made to their sum. */
    static int replace(Packet p, int at, byte[] words) {
        int difference = 0;
        for (int i = 0; i < words.length; i += 2) {
            int word = (words[i] & 0xff) << 8 | words[i + 1] & 0xff;
            difference += (p.u16(at + i) ^ 0xffff) + word;
            p.put16(at + i, word);
        }
        return difference;
    }

    static void mend(Packet p, int at, int difference) {
        int sum = (p.u16(at) ^ 0xffff) + difference;
        sum = (sum & 0xffff) + (sum >>> 16);
        p.put16(at, ~(sum + (sum >>> 16)));
    }

    /** Where the checksum that covers the addresses and ports is, if it is in this fragment. */
    static int ofTransport(Packet p) {
        int offset = switch (p.protocol) {
            case Packet.TCP -> 16;
            case Packet.UDP -> 6;
            case ICMPV6 -> p.version == 6 ? 2 : Packet.NOWHERE;
            default -> Packet.NOWHERE;
        };
        int at = p.transport + offset - p.fragmentOffset;
        return offset >= p.fragmentOffset && at + 2 <= p.end ? at : Packet.NOWHERE;
    }

    static void mendTransport(Packet p, int difference) {
        int at = ofTransport(p);
        if (at == Packet.NOWHERE || at + 2 > p.length) {
            return;
        }
        // In UDP, 0 means that there is no checksum, so a real 0 is sent as its twin, 0xffff.
        boolean udp = p.protocol == Packet.UDP;
        if (udp && p.u16(at) == 0) {
            return;
        }
        mend(p, at, difference);
        if (udp && p.u16(at) == 0) {
            p.put16(at, 0xffff);
        }
    }
}
