package jmpp;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;

/**
 * A packet's bytes, and where its headers are among them. It is made once and filled again and again, so whoever is
 * handed one must copy what they want to keep.
 */
public final class Packet {
    /** The most that libpcap will capture. */
    public static final int LONGEST = 262_144;
    public static final int TCP = 6;
    public static final int UDP = 17;
    static final int NOWHERE = -1;

    /** Where it was captured: a LINKTYPE number, and whether the clock there was finer than microseconds. */
    public record Origin(int linkType, boolean fineClock) {}

    byte[] bytes = new byte[128];
    int length;
    int wireLength;
    long nanos;
    Origin origin;

    // The rest is the decoder's.
    int version;
    int network;
    int protocol;
    int transport;
    /** Where the IP packet ends on the wire, which may be past what was captured. */
    int end;
    int fragmentOffset;
    /** Whether it is on its way through a source route, so that its destination is not the last. */
    boolean routed;

    /** Makes room for a new packet. Write its bytes into the array returned, then call {@link #decode}. */
    public byte[] refill(Origin from, long epochNanos, int captured, int onWire) {
        if (captured < 0 || captured > LONGEST) {
            throw new IllegalArgumentException("A packet has up to " + LONGEST + " bytes, not " + captured + ".");
        }
        if (captured > bytes.length) {
            bytes = new byte[Integer.highestOneBit(captured - 1) << 1];
        }
        if (origin != from) {
            origin = from; // Storing a reference costs a write barrier, and this one seldom changes.
        }
        nanos = epochNanos;
        length = captured;
        wireLength = onWire;
        return bytes;
    }

    public void decode() {
        Decoder.decode(this);
    }

    public void copyFrom(Packet other) {
        byte[] room = refill(other.origin, other.nanos, other.length, other.wireLength);
        System.arraycopy(other.bytes, 0, room, 0, length);
        version = other.version;
        network = other.network;
        protocol = other.protocol;
        transport = other.transport;
        end = other.end;
        fragmentOffset = other.fragmentOffset;
        routed = other.routed;
    }

    /** Its own array, of which the first {@link #length} are the packet. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Since 1970. */
    public long nanos() {
        return nanos;
    }

    /** 4 or 6, or 0 if it is not IP. */
    public int version() {
        return version;
    }

    /** What the outermost IP header carries, past any extension headers, or -1 if that is not known. */
    public int protocol() {
        return protocol;
    }

    /** Whether it is a fragment other than the first, and so has no ports. */
    public boolean isLaterFragment() {
        return fragmentOffset > 0;
    }

    boolean hasAddresses() {
        return version != 0 && destinationAt() + addressLength() <= length;
    }

    boolean hasPorts() {
        return (protocol == TCP || protocol == UDP) && fragmentOffset == 0 && transport + 4 <= Math.min(length, end);
    }

    int addressLength() {
        return version == 4 ? 4 : 16;
    }

    int sourceAt() {
        return network + (version == 4 ? 12 : 8);
    }

    int destinationAt() {
        return sourceAt() + addressLength();
    }

    int u8(int at) {
        return bytes[at] & 0xff;
    }

    int u16(int at) {
        return u8(at) << 8 | u8(at + 1);
    }

    void put16(int at, int value) {
        bytes[at] = (byte) (value >> 8);
        bytes[at + 1] = (byte) value;
    }

    /** For people: it allocates. */
    @Override
    public String toString() {
        if (!hasAddresses()) {
            return length + " bytes";
        }
        String name = switch (protocol) {
            case TCP -> "TCP";
            case UDP -> "UDP";
            default -> "IP";
        };
        int checksum = Checksums.ofTransport(this);
        boolean summed = checksum != NOWHERE && checksum + 2 <= length;
        return name + " " + endpoint(sourceAt(), transport) + " > " + endpoint(destinationAt(), transport + 2)
                + (summed ? String.format(" sum %04x", u16(checksum)) : "");
    }

    private String endpoint(int address, int port) {
        try {
            String host = InetAddress.getByAddress(Arrays.copyOfRange(bytes, address, address + addressLength()))
                    .getHostAddress();
            return (version == 6 ? "[" + host + "]" : host) + (hasPorts() ? ":" + u16(port) : "");
        } catch (UnknownHostException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
