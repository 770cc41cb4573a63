import java.util.SplittableRandom;

final class Trial {
    private final int accounts;
    private final int[][] profits;

    Trial(SplittableRandom dice, int size) {
        accounts = Math.min(500, 2 + size / 2);
        profits = new int[size][accounts];
        int reach = 20 * size;
        int[] usual = dice.ints(accounts, -reach, reach).toArray();
        for (int[] snapshot : profits) {
            for (int account = 0; account < accounts; account++) {
                snapshot[account] = usual[account] + (int) ((dice.nextLong() >>> 32) * reach >>> 32);
            }
        }
    }

    void describe(Script given) {
        given.put("accounts", accounts);
        for (int moment = 0; moment < profits.length; moment++) {
            given.put("profits[" + moment + "]", profits[moment]);
        }
    }

    void run(Script answer) {
        answer.put("worst", Risk.worstMoments(profits, accounts));
    }
}
