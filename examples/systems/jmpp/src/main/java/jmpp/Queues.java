package jmpp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;

/** An ArrayBlockingQueue for each consumer, given every advantage: no new packets, and one copy for all consumers. */
final class Queues implements Transport.Link {
    private record Inbox(ArrayBlockingQueue<Packet> queue, ArrayList<Packet> taken) {}

    /** A producer's packets, used in turn. No queue has to bring them back, as there are more than can be in use. */
    private static final class Pool {
        Packet[] packets;
        int next;
    }

    private final Inbox[] inboxes;
    private final Pool[] pools;
    private final int batch;

    Queues(int producers, int consumers, int capacity, int batch) {
        this.batch = batch;
        inboxes = new Inbox[consumers];
        Arrays.setAll(inboxes, consumer -> new Inbox(new ArrayBlockingQueue<>(capacity), new ArrayList<>(batch)));
        pools = new Pool[producers];
        for (int i = 0; i < producers; i++) {
            pools[i] = new Pool();
            // A full queue, a batch in the consumer's hands, and the one being filled.
            pools[i].packets = new Packet[capacity + batch + 1];
            Arrays.setAll(pools[i].packets, slot -> new Packet());
        }
    }

    @Override
    public void send(int producer, Packet packet) throws InterruptedException {
        Pool pool = pools[producer];
        Packet copy = pool.packets[pool.next];
        pool.next = pool.next + 1 == pool.packets.length ? 0 : pool.next + 1;
        copy.copyFrom(packet);
        for (Inbox inbox : inboxes) {
            inbox.queue.put(copy);
        }
    }

    @Override
    public void receive(int consumer, Transport.Handler handler) throws IOException, InterruptedException {
        Inbox inbox = inboxes[consumer];
        handler.handle(inbox.queue.take());
        if (batch > 1) {
            for (int i = 0, count = inbox.queue.drainTo(inbox.taken, batch); i < count; i++) {
                handler.handle(inbox.taken.get(i));
            }
            inbox.taken.clear();
        }
    }
}
