package jmpp;

import static jmpp.Samples.MACS;
import static jmpp.Samples.V4;
import static jmpp.Samples.V6;
import static jmpp.Samples.hex;
import static jmpp.Samples.ipv4;
import static jmpp.Samples.ipv6;
import static jmpp.Samples.packet;
import static jmpp.Samples.tcp;
import static jmpp.Samples.udp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ComponentsTest {
    private static final String MOVED = "0a000001 c0a8000b";
    private final Rewriter move = Rewriter.ip(null, "192.168.0.11");
    private final List<Component> all = List.of(move, Rewriter.ip("::5", "::6"), Rewriter.ports(1, 2),
            Rewriter.mac("00:00:00:00:00:03", null), Filter.ipv4Destination("0.0.0.0", "9.0.0.0"),
            Filter.ipv6Destination("::", "::9"));

    private static long passed(Filter filter) {
        return Samples.assorted().stream().filter(filter::process).count();
    }

    private String moved(String ip) {
        Packet packet = packet(101, ip);
        move.process(packet);
        assertEquals("0000", Samples.sum(hex(packet).substring(0, 40)));
        return hex(packet).substring(40);
    }

    @Test
    void filtersSeeThroughEveryLinkAndExtensionHeader() {
        assertEquals(List.of(7L, 6L, 7L, 6L), List.of(passed(Filter.ipv4()), passed(Filter.ipv6()),
                passed(Filter.tcp()), passed(Filter.udp())));
    }

    @Test
    void aRangeHoldsBothEndsAndOneFamily() {
        assertEquals(7, passed(Filter.ipv4Destination("10.0.0.2", "10.0.0.2")));
        assertEquals(7, passed(Filter.ipv4Destination("0.0.0.0", "255.255.255.255")));
        assertEquals(0, passed(Filter.ipv4Destination("10.0.0.3", "200.0.0.0")));
        assertEquals(6, passed(Filter.ipv6Destination("::ffff:1.2.3.4", "ff00::")));
        assertEquals(0, passed(Filter.ipv6Destination("::", "2001:db8::1")));
    }

    @Test
    void aMendedChecksumEqualsOneSummedAfresh() {
        // Two bytes of payload reach every value that a checksum can have, UDP's 0xffff among them.
        for (int payload = 0; payload <= 0xffff; payload++) {
            String text = "%04x".formatted(payload);
            assertEquals(udp(MOVED, text), moved(ipv4(17, 0, "", udp(V4, text))));
        }
        assertEquals(tcp(MOVED), moved(ipv4(6, 0, "", tcp(V4))));
    }

    @Test
    void noUdpChecksumStaysNone() {
        assertEquals("c000000900080000", moved(ipv4(17, 0, "", "c000 0009 0008 0000")));
    }

    @Test
    void fragmentsJoinUpRightWhereverTheyAreSplit() {
        for (int at : new int[] {8, 16}) {
            assertEquals(tcp(MOVED), moved(ipv4(6, 0x2000, "", tcp(V4).substring(0, 2 * at)))
                    + moved(ipv4(6, at / 8, "", tcp(V4).substring(2 * at))));
        }
    }

    @Test
    void aLaterFragmentIsPassedAndHasNoPortsToRewrite() {
        for (String ip : List.of(ipv4(17, 1, "", "00".repeat(24)), ipv6(44, "1100 0008 00000001" + "00".repeat(24)))) {
            Packet packet = packet(101, ip);
            Rewriter.ports(1, 2).process(packet);
            assertTrue(Filter.udp().process(packet) && packet.isLaterFragment());
            assertEquals(ip.replace(" ", ""), hex(packet));
        }
    }

    @Test
    void portsAndMacsAreWrittenOnlyWhereAsked() {
        Packet packet = packet(1, MACS + "86dd" + ipv6(17, udp(V6, "")));
        Rewriter.ports(null, 53).process(packet);
        Rewriter.mac(null, "AA-bb-cc-dd-ee-ff").process(packet);
        String wanted = "aabbccddeeff 020000000002 86dd" + ipv6(17, Samples.summed(V6, 17, "c000 0035 0008 SSSS"));
        assertEquals(wanted.replace(" ", ""), hex(packet));
    }

    @Test
    void aShortCaptureIsRewrittenAsTheWholeWouldBe() {
        byte[] whole = Samples.bytes(ipv4(6, 0, "", tcp(V4)));
        Packet wanted = packet(101, whole, whole.length);
        move.process(wanted);
        for (int captured : new int[] {20, 24, 36, 38, 40}) {
            Packet cut = packet(101, whole, captured);
            move.process(cut);
            assertEquals(hex(wanted).substring(0, 2 * captured), hex(cut));
        }
    }

    @Test
    void noDamageMakesAComponentReachPastTheCapture() throws IOException {
        Random random = new Random(1);
        List<Packet> samples = Samples.assorted();
        for (int trial = 0; trial < 200_000; trial++) {
            Packet sample = samples.get(trial % samples.size());
            byte[] bytes = Arrays.copyOf(sample.bytes(), sample.length());
            for (int change = random.nextInt(4); change > 0; change--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 64 : 256);
            }
            Packet packet = packet(sample.origin.linkType(), bytes, random.nextInt(bytes.length + 1));
            for (Component component : all) {
                component.process(packet);
            }
            assertFalse(trial % 100 == 0 && packet.toString().isEmpty());
        }
    }

    @Test
    void badSettingsAreRefused() {
        for (Executable making : List.<Executable>of(() -> Rewriter.ip("example.org", null),
                () -> Rewriter.ip("1.2.3", null), () -> Rewriter.ip(":::", null), () -> Rewriter.ports(65_536, null),
                () -> Rewriter.mac("00:11", null), () -> Filter.ipv4Destination("::1", "::2"),
                () -> Filter.ipv4Destination("10.0.0.2", "10.0.0.1"), () -> Transport.disruptor(1000))) {
            assertThrows(IllegalArgumentException.class, making);
        }
    }
}
