package jmpp;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Packets spelt out in hex, with checksums summed from scratch, and lists of packets to and from files. */
final class Samples {
    static final String MACS = "020000000001 020000000002";
    static final String V4 = "0a000001 0a000002";
    static final String V6 = "20010db8000000000000000000000001 20010db8000000000000000000000002";
    static final String ELSEWHERE = "20010db8000000000000000000000099";

    private Samples() {}

    static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    static String hex(Packet packet) {
        return HexFormat.of().formatHex(packet.bytes(), 0, packet.length());
    }

    static String sum(String hex) {
        byte[] bytes = bytes(hex);
        long sum = 0;
        for (int i = 0; i < bytes.length; i++) {
            sum += (bytes[i] & 0xff) << (i % 2 == 0 ? 8 : 0);
        }
        return "%04x".formatted(sum % 0xffff == 0 ? 0 : 0xffff - sum % 0xffff);
    }

    /** Puts the checksum where the segment has SSSS. */
    static String summed(String addresses, int protocol, String segment) {
        String blank = segment.replace("SSSS", "0000");
        String sum = sum(addresses + "%04x%04x".formatted(protocol, bytes(blank).length) + blank);
        return segment.replace("SSSS", protocol == 17 && "0000".equals(sum) ? "ffff" : sum).replace(" ", "");
    }

    static String udp(String addresses, String payload) {
        return summed(addresses, 17, "c000 0009 %04x SSSS".formatted(8 + bytes(payload).length) + payload);
    }

    static String tcp(String addresses) {
        return summed(addresses, 6, "c000 0009 00000001 00000001 5018 2000 SSSS 0000 616263");
    }

    static String ipv4(int protocol, int fragment, String options, String payload) {
        int header = 20 + bytes(options).length;
        String text = "4%x00 %04x 0001 %04x 40%02x SSSS".formatted(header / 4, header + bytes(payload).length, fragment,
                protocol) + V4 + options;
        return text.replace("SSSS", sum(text.replace("SSSS", "0000"))) + payload;
    }

    static String ipv6(int next, String payload) {
        return "60000000 %04x %02x40".formatted(bytes(payload).length, next) + V6 + payload;
    }

    static Packet packet(int linkType, String hex) {
        return packet(linkType, bytes(hex), bytes(hex).length);
    }

    /** Its array ends where the capture does, so that a read past the end throws. */
    static Packet packet(int linkType, byte[] bytes, int captured) {
        Packet packet = new Packet();
        packet.bytes = new byte[captured];
        System.arraycopy(bytes, 0, packet.refill(new Packet.Origin(linkType, false), 0, captured, bytes.length), 0,
                captured);
        packet.decode();
        return packet;
    }

    /** Whole TCP and UDP, behind every kind of header. */
    static List<Packet> assorted() {
        String udp4 = ipv4(17, 0, "", udp(V4, "616263"));
        String tcp6 = ipv6(6, tcp(V6));
        return List.of(
                packet(1, MACS + "0800" + udp4 + "00000000"),
                packet(1, MACS + "88a8 0001 8100 0002 86dd" + tcp6),
                packet(1, MACS + "0800" + ipv4(6, 0x4000, "01010100", tcp(V4))),
                packet(113, "0000 0001 0006 0200000000010000 0800" + udp4),
                packet(276, "86dd 0000 00000001 0001 00 06 0200000000010000" + tcp6),
                packet(0, "02000000" + udp4),
                packet(0, "0000001e" + tcp6),
                packet(108, "00000002" + udp4),
                packet(101, udp4),
                packet(228, ipv4(6, 0, "8307040a000009 00", tcp("0a000001 0a000009"))),
                packet(229, ipv6(0, "3c00 010400000000 1100 010400000000" + udp(V6, "61"))),
                packet(229, ipv6(51, "0602 0000 00000001 00000001 00000000" + tcp(V6))),
                packet(229, ipv6(43, "0602 0001 00000000" + ELSEWHERE + tcp(V6.split(" ")[0] + ELSEWHERE))));
    }

    static List<Packet> readAll(Source source) throws IOException {
        List<Packet> packets = new ArrayList<>();
        try (source) {
            for (Packet packet = new Packet(); source.read(packet); packet = new Packet()) {
                packets.add(packet);
            }
        }
        return packets;
    }

    static Path write(Path path, List<Packet> packets) throws IOException {
        try (var writer = new CaptureWriter(path)) {
            writer.open();
            for (Packet packet : packets) {
                writer.process(packet);
            }
        }
        return path;
    }
}
