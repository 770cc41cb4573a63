import java.util.logging.Level;
import java.util.logging.Logger;

final class Gateway {
    private static final Logger LOG = Logger.getLogger("gateway");

    static long totalMargin(String[] symbols, int[] shares, int[] prices) {
        long total = 0;
        for (int i = 0; i < symbols.length; i++) {
            if (isValid(symbols[i])) {
                long margin = marginFor(shares[i], prices[i]);
                note(symbols[i], shares[i], prices[i], margin);
                total += margin;
            }
        }
        return total;
    }

    private static boolean isValid(String symbol) {
        for (int i = 0; i < symbol.length(); i++) {
            if (symbol.charAt(i) < 'A' || symbol.charAt(i) > 'Z') {
                return false;
            }
        }
        return !symbol.isEmpty() && symbol.length() <= 5;
    }

    /** The loss if the price fell by a sixteenth on each of ten days. */
    private static long marginFor(int shares, int price) {
        long value = (long) shares * price;
        long left = value;
        for (int day = 0; day < 10; day++) {
            left -= left / 16;
        }
        return value - left;
    }

    private static void note(String symbol, int shares, int price, long margin) {
        if (LOG.isLoggable(Level.FINE)) { // Ask first, and make the text only if so.
            LOG.fine("%s %,d at %,d: %,d".formatted(symbol, shares, price, margin));
        }
    }
}
