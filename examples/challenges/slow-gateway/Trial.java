import java.util.SplittableRandom;

final class Trial {
    private final String[] symbols;
    private final int[] shares;
    private final int[] prices;

    Trial(SplittableRandom dice, int size) {
        symbols = new String[size];
        shares = new int[size];
        prices = new int[size];
        for (int i = 0; i < size; i++) {
            // Bad symbols are common in a short input, so that the check meets every kind.
            symbols[i] = dice.nextInt(size <= 100 ? 2 : 100) == 0 ? spoilt(dice) : letters(dice, dice.nextInt(1, 6));
            shares[i] = 100 * dice.nextInt(1, 100);
            prices[i] = dice.nextInt(1, size <= 100 ? 100 : 1_000_000);
        }
    }

    private static String letters(SplittableRandom dice, int count) {
        char[] letters = new char[count];
        for (int i = 0; i < count; i++) {
            letters[i] = (char) ('A' + dice.nextInt(26));
        }
        return new String(letters);
    }

    private static String spoilt(SplittableRandom dice) {
        return switch (dice.nextInt(4)) {
            case 0 -> "";
            case 1 -> letters(dice, dice.nextInt(6, 9));
            default -> letters(dice, dice.nextInt(3)) + "az7.@[\u00c9".charAt(dice.nextInt(7))
                    + letters(dice, dice.nextInt(3));
        };
    }

    void describe(Script given) {
        given.put("symbols", symbols);
        given.put("shares", shares);
        given.put("prices", prices);
    }

    void run(Script answer) {
        answer.put("total", Gateway.totalMargin(symbols, shares, prices));
    }
}
