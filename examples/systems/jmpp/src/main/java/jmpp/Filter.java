package jmpp;

import java.util.Arrays;
import java.util.function.Predicate;

/** Passes on the packets that match. It looks at the outermost IP header, and not inside tunnels or ICMP errors. */
public final class Filter extends Component {
    private final Predicate<Packet> matches;

    public Filter(Predicate<Packet> matches) {
        super(Role.FILTER);
        this.matches = matches;
    }

    public static Filter ipv4() {
        return new Filter(packet -> packet.version == 4);
    }

    public static Filter ipv6() {
        return new Filter(packet -> packet.version == 6);
    }

    /** It passes every fragment, so that a datagram stays whole. */
    public static Filter tcp() {
        return new Filter(packet -> packet.protocol == Packet.TCP);
    }

    /** It passes every fragment, so that a datagram stays whole. */
    public static Filter udp() {
        return new Filter(packet -> packet.protocol == Packet.UDP);
    }

    /** Both ends are in the range. */
    public static Filter ipv4Destination(String first, String last) {
        return destination(Addresses.ipv4(first), Addresses.ipv4(last));
    }

    /** Both ends are in the range. */
    public static Filter ipv6Destination(String first, String last) {
        return destination(Addresses.ipv6(first), Addresses.ipv6(last));
    }

    private static Filter destination(byte[] first, byte[] last) {
        if (Arrays.compareUnsigned(first, last) > 0) {
            throw new IllegalArgumentException("The range is empty, as its first address is above its last.");
        }
        return new Filter(packet -> packet.hasAddresses() && packet.addressLength() == first.length
                && compare(packet, first) >= 0 && compare(packet, last) <= 0);
    }

    private static int compare(Packet packet, byte[] address) {
        int at = packet.destinationAt();
        return Arrays.compareUnsigned(packet.bytes, at, at + address.length, address, 0, address.length);
    }

    @Override
    public boolean process(Packet packet) {
        return matches.test(packet);
    }
}
