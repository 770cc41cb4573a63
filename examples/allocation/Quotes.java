package course;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Quotes {
    static final class Quote {
        int bid;
        int ask;

        Quote set(int price) {
            bid = price - 1;
            ask = price + 2;
            return this;
        }
    }

    final Quote spare = new Quote();
    final Quote[] recent = new Quote[16];

    @Benchmark
    public void reused(Output output) {
        long total = 0;
        for (int price : prices) {
            Quote quote = spare.set(price);
            total += quote.bid + quote.ask;
        }
        output.checksum = total;
    }

    @Benchmark
    public void local(Output output) {
        long total = 0;
        for (int price : prices) {
            Quote quote = new Quote().set(price); // It stays in the loop.
            total += quote.bid + quote.ask;
        }
        output.checksum = total;
    }

    @Benchmark
    public void escaping(Output output) {
        long total = 0;
        for (int price : prices) {
            Quote quote = new Quote().set(price);
            recent[price & 15] = quote; // Now others can see it.
            total += quote.bid + quote.ask;
        }
        output.checksum = total;
    }

    final int[] prices = new java.util.Random(42).ints(1000, 1, 100).toArray();

    // JMH reads `checksum` after each iteration, outside the timing.
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Output {
        public long checksum;
    }
}
