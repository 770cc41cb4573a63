package jmpp;

/** Lee's example: TCP goes to one host and UDP to another, and the rest nowhere. */
public final class Redirect {
    private Redirect() {}

    public static Graph graph(Source in, Component out) {
        return new Graph()
                .source("in", in)
                .add("tcp", Filter.tcp(), "in")
                .add("udp", Filter.udp(), "in")
                .add("to 11", Rewriter.ip(null, "192.168.0.11"), "tcp")
                .add("to 22", Rewriter.ip(null, "192.168.0.22"), "udp")
                .add("out", out, "to 11", "to 22");
    }
}
