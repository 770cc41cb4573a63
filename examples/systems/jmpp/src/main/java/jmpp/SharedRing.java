package jmpp;

import com.lmax.disruptor.AlertException;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.TimeoutException;
import com.lmax.disruptor.WaitStrategy;
import com.lmax.disruptor.dsl.ProducerType;
import java.io.IOException;
import java.util.Arrays;

/** One Disruptor, used as it comes. */
final class SharedRing implements Transport.Link {
    private final RingBuffer<Packet> ring;
    private final SequenceBarrier barrier;
    private final Sequence[] read;

    SharedRing(int producers, int consumers, int capacity, WaitStrategy waiting) {
        var type = producers == 1 ? ProducerType.SINGLE : ProducerType.MULTI;
        ring = RingBuffer.create(type, Packet::new, capacity, waiting);
        barrier = ring.newBarrier();
        read = new Sequence[consumers];
        Arrays.setAll(read, consumer -> new Sequence());
        ring.addGatingSequences(read);
    }

    @Override
    public void send(int producer, Packet packet) {
        long slot = ring.next();
        ring.get(slot).copyFrom(packet);
        ring.publish(slot);
    }

    @Override
    public void receive(int consumer, Transport.Handler handler) throws IOException, InterruptedException {
        long next = read[consumer].get() + 1;
        try {
            for (long last = barrier.waitFor(next); next <= last; next++) {
                handler.handle(ring.get(next));
            }
        } catch (AlertException halted) {
            throw new InterruptedException();
        } catch (TimeoutException nothingYet) {
            return;
        }
        read[consumer].set(next - 1);
    }

    @Override
    public void leave(int consumer) {
        ring.removeGatingSequence(read[consumer]);
    }

    @Override
    public void halt() {
        barrier.alert();
    }
}
