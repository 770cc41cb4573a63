package course;

import hotpath.Report;
import java.util.Random;

public class WarmUp {
    static int turnover(int[] prices) {
        int total = 0;
        for (int price : prices) {
            total += price + (price >> 3);
        }
        return total;
    }

    public static void main(String[] args) {
        int[] prices = new Random(42).ints(200, 0, 10_000).toArray();
        // Stretch 0 is one call, and each is twice as long as the last.
        double[] nanos = new double[20];
        long[] results = new long[nanos.length];
        for (int stretch = 0; stretch < nanos.length; stretch++) {
            int calls = 1 << stretch;
            long total = 0;
            long start = System.nanoTime();
            for (int call = 0; call < calls; call++) {
                total += turnover(prices);
            }
            nanos[stretch] = (System.nanoTime() - start) / (double) calls;
            results[stretch] = total / calls;
        }

        // Reported last, so that the JIT was busy with nothing else.
        for (int stretch = 0; stretch < nanos.length; stretch++) {
            String name = "turnover/" + (1 << stretch);
            Report.time(name, nanos[stretch]);
            Report.checksum(name, results[stretch]);
        }
    }
}
