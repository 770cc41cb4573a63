package jmpp;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;

/** Addresses from text. No name is ever looked up. */
final class Addresses {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

    private Addresses() {}

    static byte[] mac(String text) {
        if (!text.matches("\\p{XDigit}{2}([:-]\\p{XDigit}{2}){5}")) {
            throw notA(text, "a MAC address, such as 02:00:00:00:00:01");
        }
        return HexFormat.of().parseHex(text.replaceAll("[:-]", ""));
    }

    static byte[] ip(String text) {
        return text.contains(":") ? ipv6(text) : ipv4(text);
    }

    static byte[] ipv4(String text) {
        return literal(text, OCTET + "(\\." + OCTET + "){3}", text, "an IPv4 address, such as 192.168.0.11");
    }

    static byte[] ipv6(String text) {
        byte[] bytes = literal(text, "[\\p{XDigit}.]*:[\\p{XDigit}:.]+", "[" + text + "]",
                "an IPv6 address, such as 2001:db8::1");
        if (bytes.length == 16) {
            return bytes;
        }
        // Java gives ::ffff:1.2.3.4 as an IPv4 address.
        return new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, bytes[0], bytes[1], bytes[2], bytes[3]};
    }

    private static byte[] literal(String text, String pattern, String host, String what) {
        if (!text.matches(pattern)) {
            throw notA(text, what);
        }
        try {
            return InetAddress.getByName(host).getAddress();
        } catch (UnknownHostException malformed) {
            throw notA(text, what);
        }
    }

    private static IllegalArgumentException notA(String text, String what) {
        return new IllegalArgumentException("\"" + text + "\" is not " + what + ".");
    }
}
