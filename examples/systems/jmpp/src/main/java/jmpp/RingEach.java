package jmpp;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** A Disruptor for each producer, so that they share nothing. A consumer visits the rings in turn. */
final class RingEach implements Transport.Link {
    private static final int YIELDS = 1000;
    private static final long NAP_NANOS = 50_000;

    private record Lane(RingBuffer<Packet> ring, Sequence[] read) {}

    private final Lane[] lanes;
    private final int spins;

    RingEach(int producers, int consumers, int capacity, boolean crowded) {
        // Spinning is for a thread with a core of its own. In a crowd, it keeps out the one that it waits for.
        spins = crowded ? 0 : 1000;
        lanes = new Lane[producers];
        for (int i = 0; i < producers; i++) {
            // Nobody waits through the ring's own strategy, and this one adds nothing to a publish.
            var ring = RingBuffer.createSingleProducer(Packet::new, capacity, new BusySpinWaitStrategy());
            Sequence[] read = new Sequence[consumers];
            Arrays.setAll(read, consumer -> new Sequence());
            ring.addGatingSequences(read);
            lanes[i] = new Lane(ring, read);
        }
    }

    @Override
    public void send(int producer, Packet packet) throws InterruptedException {
        RingBuffer<Packet> ring = lanes[producer].ring;
        // On a full ring, next() would neither yield nor ask the wait strategy.
        for (long tries = 0; !ring.hasAvailableCapacity(1); tries++) {
            pause(tries);
        }
        long slot = ring.next();
        ring.get(slot).copyFrom(packet);
        ring.publish(slot);
    }

    @Override
    public void receive(int consumer, Transport.Handler handler) throws IOException, InterruptedException {
        for (long tries = 0; !poll(consumer, handler); tries++) {
            pause(tries);
        }
    }

    private boolean poll(int consumer, Transport.Handler handler) throws IOException, InterruptedException {
        boolean found = false;
        for (Lane lane : lanes) {
            long first = lane.read[consumer].get() + 1;
            long last = lane.ring.getCursor();
            for (long slot = first; slot <= last; slot++) {
                handler.handle(lane.ring.get(slot));
            }
            if (first <= last) {
                lane.read[consumer].set(last);
                found = true;
            }
        }
        return found;
    }

    private void pause(long tries) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        } else if (tries < spins) {
            Thread.onSpinWait();
        } else if (tries < spins + YIELDS) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }
}
