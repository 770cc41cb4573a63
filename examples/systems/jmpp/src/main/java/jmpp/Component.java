package jmpp;

import java.io.IOException;

/** One step in a packet's way. It knows nothing of threads, or of what carries the packets. */
public abstract non-sealed class Component extends Part {
    /** What it may do, which the graph must know to wire it. */
    public enum Role {
        /** It only reads the packet. */
        FILTER,
        /** It changes the packet, so it is never handed one that another stage can see. */
        REWRITER,
        /** It only reads the packet, and nothing comes after it. */
        SINK
    }

    final Role role;

    protected Component(Role role) {
        this.role = role;
    }

    /** Returns whether the packet goes on. If it throws, the whole graph stops. */
    public abstract boolean process(Packet packet) throws IOException;
}
