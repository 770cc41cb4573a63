package jmpp.bench;

import java.io.InputStream;
import java.nio.ByteBuffer;
import jmpp.CaptureReader;
import jmpp.Packet;
import jmpp.Source;
import jmpp.Traffic;

/** A pcap file of any length, from memory, so that the real reader and decoder run and no disk is timed. */
public final class Replay extends InputStream {
    private static final int HEADER = 24;
    private static final int SIZE = 80;
    private static final int RECORD = 16 + SIZE;
    private static final byte[] FILE = file(512);

    private long left;
    private int at;

    private Replay(long packets) {
        left = HEADER + packets * RECORD;
    }

    public static Source reader(long packets) {
        return new CaptureReader(new Replay(packets));
    }

    private static byte[] file(int packets) {
        ByteBuffer file = ByteBuffer.allocate(HEADER + packets * RECORD);
        file.putInt(0xa1b2c3d4).putInt(0x0002_0004).putLong(0).putInt(SIZE).putInt(1);
        Traffic traffic = new Traffic(packets, SIZE, 20, 1);
        for (Packet packet = new Packet(); traffic.read(packet);) {
            file.putLong(0).putInt(SIZE).putInt(SIZE).put(packet.bytes(), 0, SIZE);
        }
        return file.array();
    }

    @Override
    public int read(byte[] into, int offset, int most) {
        at = at == FILE.length ? HEADER : at;
        int count = (int) Math.min(left, Math.min(most, FILE.length - at));
        System.arraycopy(FILE, at, into, offset, count);
        at += count;
        left -= count;
        return count == 0 && most > 0 ? -1 : count;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
}
