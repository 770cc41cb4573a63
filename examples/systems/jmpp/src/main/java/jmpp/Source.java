package jmpp;

import java.io.IOException;

/** Where packets come from. */
public abstract non-sealed class Source extends Part {
    /** Fills the packet and decodes it, or returns false if there are no more. */
    public abstract boolean read(Packet into) throws IOException;
}
