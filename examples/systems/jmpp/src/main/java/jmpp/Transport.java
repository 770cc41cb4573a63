package jmpp;

import com.lmax.disruptor.WaitStrategy;
import java.io.IOException;
import java.util.function.Supplier;

/** What carries packets between stages. Each kind copies a packet once, into memory that was made beforehand. */
public interface Transport {
    /** @param crowded whether the graph has more stages than there are cores */
    Link link(int producers, int consumers, boolean crowded);

    /** Disruptors, with one producer each, and a way of waiting that suits the cores. */
    static Transport disruptor(int capacity) {
        check(capacity);
        return (producers, consumers, crowded) -> new RingEach(producers, consumers, capacity, crowded);
    }

    /** One Disruptor for all of a link's producers, which claims and waits just as LMAX's library does. */
    static Transport sharedRing(int capacity, Supplier<WaitStrategy> waiting) {
        check(capacity);
        return (producers, consumers, crowded) -> new SharedRing(producers, consumers, capacity, waiting.get());
    }

    /** An ArrayBlockingQueue for each consumer, which takes one packet at a time. */
    static Transport queue(int capacity) {
        check(capacity);
        return (producers, consumers, crowded) -> new Queues(producers, consumers, capacity, 1);
    }

    /** The same, but the consumer takes all that there are. */
    static Transport drainedQueue(int capacity) {
        check(capacity);
        return (producers, consumers, crowded) -> new Queues(producers, consumers, capacity, capacity);
    }

    private static void check(int capacity) {
        if (capacity < 1 || Integer.bitCount(capacity) != 1) {
            throw new IllegalArgumentException("The capacity must be a power of two, not " + capacity + ".");
        }
    }

    /** From some producers to some consumers. Every consumer gets every packet, and each producer's in order. */
    interface Link {
        /** Waits for room, and sends a copy. */
        void send(int producer, Packet packet) throws InterruptedException;

        /** Waits for packets, and hands over one or more. Other consumers may be reading the same ones. */
        void receive(int consumer, Handler handler) throws IOException, InterruptedException;

        /** Called by a consumer that has ended, so that no producer waits for it. */
        default void leave(int consumer) {}

        /** Ends any wait that an interrupt would not. */
        default void halt() {}
    }

    interface Handler {
        void handle(Packet packet) throws IOException, InterruptedException;
    }
}
