package jmpp;

/** Finds a packet's headers where they lie. It makes no object, and reads nothing past what was captured. */
final class Decoder {
    static final int ETHERNET = 1;
    private static final int IPV4 = 0x0800;
    private static final int IPV6 = 0x86dd;

    private Decoder() {}

    static void decode(Packet p) {
        p.version = 0;
        p.protocol = Packet.NOWHERE;
        p.fragmentOffset = 0;
        p.routed = false;
        switch (p.origin.linkType()) {
            case ETHERNET -> byEtherType(p, 12, 14);
            case 113 -> byEtherType(p, 14, 16); // Linux cooked
            case 276 -> byEtherType(p, 0, 20); // Linux cooked, version 2
            case 0, 108 -> loopback(p);
            case 12, 14, 101, 228, 229 -> ip(p, 0); // Raw IP
            default -> { }
        }
    }

    private static void byEtherType(Packet p, int typeAt, int payloadAt) {
        for (int at = payloadAt; at <= p.length; at += 4) {
            int type = p.u16(at == payloadAt ? typeAt : at - 2);
            if (type == IPV4 || type == IPV6) {
                ip(p, at);
            }
            if (type != 0x8100 && type != 0x88a8 && type != 0x9100) {
                return; // No further VLAN tag.
            }
        }
    }

    /** The address family is in the capturing machine's byte order, and each BSD has its own number for IPv6. */
    private static void loopback(Packet p) {
        int family = p.length < 4 ? 0 : p.u8(0) | p.u8(3);
        if (family == 2 || family == 24 || family == 28 || family == 30) {
            ip(p, 4);
        } else {
            byEtherType(p, 2, 4); // Some systems put that there instead.
        }
    }

    private static void ip(Packet p, int at) {
        int version = at < p.length ? p.u8(at) >> 4 : 0;
        p.network = at;
        if (version == 4) {
            p.version = 4;
            ipv4(p, at);
        } else if (version == 6) {
            p.version = 6;
            ipv6(p, at);
        }
    }

    private static void ipv4(Packet p, int at) {
        int header = (p.u8(at) & 15) * 4;
        if (header < 20 || at + header > p.length) {
            return;
        }
        // A length of 0 is left for the network card to fill in.
        int total = p.u16(at + 2);
        p.end = total == 0 ? p.length : at + total;
        p.transport = at + header;
        p.fragmentOffset = (p.u16(at + 6) & 0x1fff) * 8;
        p.protocol = p.end < p.transport ? Packet.NOWHERE : p.u8(at + 9);
        for (int option = at + 20; option + 3 <= p.transport && p.u8(option) != 0;) {
            int kind = p.u8(option);
            int size = kind == 1 ? 1 : Math.max(2, p.u8(option + 1));
            p.routed |= (kind == 131 || kind == 137) && p.u8(option + 2) <= size;
            option += size;
        }
    }

    private static void ipv6(Packet p, int start) {
        if (start + 40 > p.length) {
            return;
        }
        int payload = p.u16(start + 4);
        p.end = payload == 0 ? p.length : start + 40 + payload;
        int next = p.u8(start + 6);
        int at = start + 40;
        // A later fragment has none of the headers that its fragment header names.
        while (isExtension(next) && p.fragmentOffset == 0) {
            if (at + 8 > Math.min(p.length, p.end)) {
                return;
            }
            int size = switch (next) {
                case 44 -> 8; // A fragment header has one size.
                case 51 -> (p.u8(at + 1) + 2) * 4; // Authentication counts in words of four bytes.
                default -> (p.u8(at + 1) + 1) * 8;
            };
            p.fragmentOffset = next == 44 ? p.u16(at + 2) & ~7 : 0;
            p.routed |= next == 43 && p.u8(at + 3) > 0;
            next = p.u8(at);
            at += size;
        }
        p.transport = at;
        p.protocol = at > p.end || isExtension(next) ? Packet.NOWHERE : next;
    }

    /** Hop-by-hop options, routing, fragment, authentication and destination options. */
    private static boolean isExtension(int header) {
        return header == 0 || header == 43 || header == 44 || header == 51 || header == 60;
    }
}
