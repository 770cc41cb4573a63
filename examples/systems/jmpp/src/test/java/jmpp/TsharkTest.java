package jmpp;

import static jmpp.Samples.readAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wireshark's view of the same files. */
class TsharkTest {
    @TempDir
    private Path folder;

    @BeforeEach
    void needsTshark() {
        assumeTrue(Stream.of(System.getenv("PATH").split(":")).anyMatch(bin -> Files.exists(Path.of(bin, "tshark"))),
                "tshark is not installed");
    }

    private static List<String> tshark(Path file, String options) throws Exception {
        List<String> command = new ArrayList<>(List.of("tshark", "-n", "-r", file.toString(), "-T", "fields"));
        command.addAll(List.of(options.split(" ")));
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        List<String> lines = process.inputReader().lines().toList();
        assertEquals(0, process.waitFor());
        return lines;
    }

    private static String summary(boolean four, boolean six, boolean tcp, boolean udp, String length, String time) {
        return List.of(four, six, tcp, udp, length, time).toString();
    }

    private static void decodesAlike(Path file) throws Exception {
        String fields = "-o ip.defragment:false -o ipv6.defragment:false -e frame.protocols -e frame.cap_len"
                + " -e frame.time_epoch";
        List<String> theirs = tshark(file, fields).stream().map(line -> line.split("\t", -1)).map(parts -> {
            List<String> layers = List.of(parts[0].split(":"));
            return summary(layers.contains("ip"), layers.contains("ipv6"), layers.contains("tcp"),
                    layers.contains("udp"), parts[1], parts[2].isEmpty() ? "0.000000000" : parts[2]);
        }).toList();
        List<String> ours = readAll(new CaptureReader(file)).stream().map(p -> summary(p.version() == 4,
                p.version() == 6, p.protocol() == 6 && !p.isLaterFragment(), p.protocol() == 17 && !p.isLaterFragment(),
                "" + p.length(), "%d.%09d".formatted(p.nanos() / 1_000_000_000, p.nanos() % 1_000_000_000))).toList();
        assertEquals(theirs, ours, file.toString());
    }

    /** Returns each packet's verdicts, which rewriting must not have changed: 1 is good, and 0 bad. */
    private List<String> checksumsSurvive(List<Packet> packets) throws Exception {
        String fields = "-o ip.check_checksum:true -o tcp.check_checksum:true -o udp.check_checksum:true"
                + " -e ip.checksum.status -e tcp.checksum.status -e udp.checksum.status -e icmpv6.checksum.status";
        Path before = Samples.write(folder.resolve("before.pcapng"), packets);
        for (Rewriter rewriter : List.of(Rewriter.ip("172.16.9.9", "192.168.0.11"), Rewriter.ip("fd00::5", "fd00::6"),
                Rewriter.ports(40_000, 40_001), Rewriter.mac("02:00:00:00:00:05", "02:00:00:00:00:06"))) {
            packets.forEach(rewriter::process);
        }
        Path after = Samples.write(folder.resolve("after.pcapng"), packets);
        assertNotEquals(-1, Files.mismatch(before, after));
        List<String> verdicts = tshark(after, fields);
        assertEquals(tshark(before, fields), verdicts);
        return verdicts;
    }

    @Test
    void generatedFiles() throws Exception {
        List<Packet> packets = readAll(new Traffic(500, 131, 40, 7));
        decodesAlike(Samples.write(folder.resolve("traffic.pcap"), packets));
        packets.addAll(Samples.assorted());
        packets.add(Samples.packet(229, Samples.ipv6(58, Samples.summed(Samples.V6, 58, "8000 SSSS 00010001"))));
        String datagram = Samples.udp(Samples.V4, "ab".repeat(24));
        packets.add(Samples.packet(101, Samples.ipv4(17, 0x2000, "", datagram.substring(0, 32))));
        packets.add(Samples.packet(101, Samples.ipv4(17, 2, "", datagram.substring(32))));
        decodesAlike(Samples.write(folder.resolve("assorted.pcapng"), packets));
        List<String> verdicts = checksumsSurvive(packets);
        assertEquals(List.of(), verdicts.stream().filter(line -> !line.matches("\t*1[\t1]*")).toList());
        assertEquals("1\t\t1\t", verdicts.getLast());
    }

    @Test
    void realCaptures() throws Exception {
        String data = System.getenv("HOTPATH_REFERENCE_DATA");
        assumeTrue(data != null, "HOTPATH_REFERENCE_DATA is not set");
        List<Packet> packets = new ArrayList<>();
        for (Path file : capturesIn(Path.of(data, "captures"))) {
            decodesAlike(file);
            packets.addAll(readAll(new CaptureReader(file)));
        }
        assertFalse(packets.isEmpty());
        assertTrue(checksumsSurvive(packets).contains("\t\t1\t"), "UDP over IPv6 was checked");
    }

    private static List<Path> capturesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().matches(".*\\.pcap(ng)?")).sorted().toList();
        }
    }
}
