package jmpp;

import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Changes a field and mends the checksums. A source or destination of null is left alone, and a packet that lacks the
 * field goes on as it was.
 */
public final class Rewriter extends Component {
    private final Consumer<Packet> change;

    public Rewriter(Consumer<Packet> change) {
        super(Role.REWRITER);
        this.change = change;
    }

    /** An IPv4 address is written to IPv4 packets, and an IPv6 address to IPv6 packets. */
    public static Rewriter ip(String source, String destination) {
        byte[] from = parsed(source, Addresses::ip);
        byte[] to = parsed(destination, Addresses::ip);
        return new Rewriter(packet -> {
            if (packet.hasAddresses()) {
                int bySource = address(packet, packet.sourceAt(), from);
                int byDestination = address(packet, packet.destinationAt(), to);
                if (packet.version == 4) {
                    Checksums.mend(packet, packet.network + 10, bySource + byDestination);
                }
                // TCP and UDP sum the final destination, which a routed packet has elsewhere.
                Checksums.mendTransport(packet, bySource + (packet.routed ? 0 : byDestination));
            }
        });
    }

    private static int address(Packet packet, int at, byte[] address) {
        return address.length == packet.addressLength() ? Checksums.replace(packet, at, address) : 0;
    }

    public static Rewriter ports(Integer source, Integer destination) {
        byte[] from = parsed(source, Rewriter::port);
        byte[] to = parsed(destination, Rewriter::port);
        return new Rewriter(packet -> {
            // A first fragment can be so small that the checksum is in the next, out of reach.
            if (packet.hasPorts() && Checksums.ofTransport(packet) != Packet.NOWHERE) {
                int at = packet.transport;
                int difference = Checksums.replace(packet, at, from) + Checksums.replace(packet, at + 2, to);
                Checksums.mendTransport(packet, difference);
            }
        });
    }

    private static byte[] port(int number) {
        if (number < 0 || number > 0xffff) {
            throw new IllegalArgumentException("A port is from 0 to 65535, not " + number + ".");
        }
        return new byte[] {(byte) (number >> 8), (byte) number};
    }

    /** Only Ethernet frames have both. */
    public static Rewriter mac(String source, String destination) {
        byte[] from = parsed(source, Addresses::mac);
        byte[] to = parsed(destination, Addresses::mac);
        return new Rewriter(packet -> {
            if (packet.origin.linkType() == Decoder.ETHERNET && packet.length >= 12) {
                System.arraycopy(to, 0, packet.bytes, 0, to.length);
                System.arraycopy(from, 0, packet.bytes, 6, from.length);
            }
        });
    }

    private static <T> byte[] parsed(T given, Function<T, byte[]> parse) {
        return given == null ? new byte[0] : parse.apply(given);
    }

    @Override
    public boolean process(Packet packet) {
        change.accept(packet);
        return true;
    }
}
