package jmpp;

import static jmpp.Samples.readAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapturesTest {
    private static final String BIG_SECTION = "0a0d0d0a 0000001c 1a2b3c4d 00010000 ffffffffffffffff 0000001c";

    @TempDir
    private Path folder;

    private static Source reader(byte[] bytes) {
        return new CaptureReader(new ByteArrayInputStream(bytes));
    }

    private static List<String> described(List<Packet> packets) {
        return packets.stream().map(p -> p.origin.linkType() + " " + p.nanos() + " " + p.wireLength + " "
                + Samples.hex(p)).toList();
    }

    private byte[] fileOf(String name, List<Packet> packets) throws IOException {
        return Files.readAllBytes(Samples.write(folder.resolve(name), packets));
    }

    @ParameterizedTest
    @CsvSource({"a.pcap,75,2000", "a.pcapng,75,2000", "a.pcap,65535,9", "a.pcapng,65535,9", "a.pcap,80,0"})
    void whatIsWrittenIsReadBack(String name, int size, int count) throws IOException {
        List<Packet> packets = readAll(new Traffic(count, size, 50, 1));
        byte[] file = fileOf(name, packets);
        var zipped = new ByteArrayOutputStream();
        try (var zip = new GZIPOutputStream(zipped)) {
            zip.write(file);
        }
        assertEquals(described(packets), described(readAll(reader(file))));
        assertEquals(described(packets), described(readAll(reader(zipped.toByteArray()))));
    }

    @Test
    void severalLinkTypesNeedPcapng() throws IOException {
        assertEquals(described(Samples.assorted()), described(readAll(reader(fileOf("a.pcapng", Samples.assorted())))));
        assertTrue(assertThrows(IOException.class, () -> fileOf("a.pcap", Samples.assorted())).getMessage()
                .contains("ends in .pcapng"));
    }

    @Test
    void bigEndianFilesAndOtherClocksAreRead() throws IOException {
        String pcap = "a1b23c4d 00020004 0000000000000000 00000002 00000065 00000003 00000007 00000002 00000009 abcd";
        assertEquals(List.of("101 3000000007 9 abcd"), described(readAll(reader(Samples.bytes(pcap)))));
        // Ticks of a quarter of a second, 10 s on. Then an enhanced, an unknown and a simple block.
        String pcapng = BIG_SECTION + "00000001 00000028 00650000 00000002 00090001 82000000 000e0008 000000000000000a"
                + "00000028 00000006 00000024 00000000 00000000 00000005 00000001 00000001 ab000000 00000024"
                + "00000bad 0000000c 0000000c 00000003 00000014 00000009 abcd0000 00000014";
        byte[] little = fileOf("a.pcapng", List.of(Samples.packet(1, "ee")));
        byte[] both = Samples.bytes(pcapng + HexFormat.of().formatHex(little));
        assertEquals(List.of("101 11250000000 1 ab", "101 0 9 abcd", "1 0 1 ee"), described(readAll(reader(both))));
    }

    @ParameterizedTest
    @CsvSource({"a.pcap,24,96", "a.pcapng,60,112"})
    void aCutAnywhereKeepsThePacketsBeforeItAndGivesTheOffset(String name, int header, int record) throws IOException {
        byte[] file = fileOf(name, readAll(new Traffic(3, 80, 0, 1)));
        for (int cut = header + 1; cut < file.length; cut++) {
            int whole = (cut - header) / record;
            if (cut > header + whole * record) {
                Source source = reader(Arrays.copyOf(file, cut));
                Dropper end = new Dropper();
                Processor processor = new Graph().source("in", source).add("out", end, "in").build(Transport.queue(4));
                var fault = (CaptureException) assertThrows(ProcessorException.class, processor::run).getCause();
                assertEquals(header + whole * record, fault.offset());
                assertEquals(whole, end.count());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"'',is empty", "68656c6c6f0a,neither a pcap", "1f8b,compressed file",
        "a1b2c3d4 00020004 0000000000000000 00000002 00000001 0000000000000000 7fffffff 00000001,claims 2147483647",
        BIG_SECTION + "00000006 00000000,At byte 28", BIG_SECTION + "00000bad 0000000c 00000010,lengths differ",
        BIG_SECTION + "00000003 00000010 00000000 00000010,interface 0"})
    void aFaultIsNamed(String hex, String words) {
        String message = assertThrows(CaptureException.class, () -> readAll(reader(Samples.bytes(hex)))).getMessage();
        assertTrue(message.contains(words), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pcap", "a.pcapng"})
    void damageIsNeverAnyOtherError(String name) throws IOException {
        byte[] file = fileOf(name, readAll(new Traffic(3, 80, 50, 1)));
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 10_000; trial++) {
            byte[] damaged = file.clone();
            damaged[random.nextInt(file.length)] = (byte) random.nextInt();
            try {
                readAll(reader(damaged));
            } catch (CaptureException fault) {
                assertTrue(fault.offset() < file.length);
                refused++;
            }
        }
        assertTrue(refused > 100);
    }
}
