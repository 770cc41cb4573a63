import jmpp.*;

public class Example {
    public static void main(String[] args) throws Exception {
        new Graph()
            .source("in", new Traffic(6, 80, 0, 3))
            .add("tcp", Filter.tcp(), "in")
            .add("udp", Filter.udp(), "in")
            .add("to 11", Rewriter.ip(null, "192.168.0.11"), "tcp")
            .add("to 22", Rewriter.ip(null, "192.168.0.22"), "udp")
            .add("after", new Printer("After"), "to 11", "to 22")
            // A third branch, which sees the packets as they came.
            .add("before", new Printer("Before"), "in")
            .build(Transport.disruptor(64))
            .run(); // Initialise, start, await, shut down.
        Printer.printAll();
    }
}
