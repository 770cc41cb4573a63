package jmpp;

import java.io.IOException;
import java.util.Arrays;

/** One thread's loop: a part, with the links that lead to it and from it. */
final class Stage {
    /** What a packet comes from if it only says that its producer has no more. */
    private static final Packet.Origin END = new Packet.Origin(-1, false);

    private record Output(Transport.Link link, int producer) {}

    final String name;
    final Part part;
    // The two flags are volatile, which is Java's seq_cst, so that the JIT cannot move their loads out of the loops. On
    // x86 such a load is a plain `mov`. Only the one store pays for a fence.
    /** Asks a source to read no more. */
    volatile boolean stopping;
    /** Asks a component to drop what it has. */
    volatile boolean halted;
    private Output[] outputs = {};
    private Transport.Link input;
    private int consumer;
    private int producersLeft;
    private boolean shared;

    Stage(String name, Part part) {
        this.name = name;
        this.part = part;
    }

    void sendTo(Transport.Link link, int producer) {
        outputs = Arrays.copyOf(outputs, outputs.length + 1);
        outputs[outputs.length - 1] = new Output(link, producer);
    }

    void receiveFrom(Transport.Link link, int seat, int producers, boolean withOthers) {
        input = link;
        consumer = seat;
        producersLeft = producers;
        shared = withOthers;
    }

    void produce(Source source) throws IOException, InterruptedException {
        for (Packet packet = new Packet(); !stopping && source.read(packet);) {
            source.tally(true);
            send(packet);
        }
    }

    void consume(Component component) throws IOException, InterruptedException {
        // Other branches are reading the same slot, so a rewriter works on a copy.
        Packet own = shared && component.role == Component.Role.REWRITER ? new Packet() : null;
        Transport.Handler handler = received -> {
            if (received.origin == END) {
                producersLeft--;
                return;
            }
            if (own != null) {
                own.copyFrom(received);
            }
            Packet packet = own != null ? own : received;
            boolean passes = component.process(packet);
            component.tally(passes);
            if (passes) {
                send(packet);
            }
        };
        try {
            while (producersLeft > 0 && !halted) {
                input.receive(consumer, handler);
            }
        } finally {
            input.leave(consumer);
        }
    }

    /** The end follows the last packet down every link, which is how the graph drains. */
    void sendEnd() throws InterruptedException {
        Packet end = new Packet();
        end.refill(END, 0, 0, 0);
        send(end);
    }

    private void send(Packet packet) throws InterruptedException {
        for (Output output : outputs) {
            output.link.send(output.producer, packet);
        }
    }
}
