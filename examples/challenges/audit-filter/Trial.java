import java.util.SplittableRandom;

final class Trial {
    private final int[] accounts;
    private final int[] shares;
    private final int[] seals;
    private final int[] watched;
    private final int limit;

    Trial(SplittableRandom dice, int size) {
        // In a short input every test often goes each way, so that the check meets them all.
        boolean isShort = size < 100;
        int known = isShort ? 4 : 2000;
        watched = dice.ints(0, known).distinct().limit(isShort ? 2 : 40).toArray();
        limit = isShort ? 100 * dice.nextInt(5, 15) : 100 * dice.nextInt(31, 34);
        accounts = new int[size];
        shares = new int[size];
        seals = new int[size];
        for (int i = 0; i < size; i++) {
            accounts[i] = dice.nextInt(known);
            shares[i] = 100 * dice.nextInt(1, 41);
            seals[i] = accounts[i];
        }
        for (int round = 0; round < 64; round++) {
            for (int i = 0; i < size; i++) {
                seals[i] = Integer.rotateLeft(seals[i] * 0x9e3779b1, 13) ^ shares[i];
            }
        }
        for (int i = 0; i < size; i++) {
            if (dice.nextInt(isShort ? 3 : 100) == 0) {
                seals[i] = dice.nextInt();
            }
        }
    }

    void describe(Script given) {
        given.put("accounts", accounts);
        given.put("shares", shares);
        given.put("seals", seals);
        given.put("watched", watched);
        given.put("limit", limit);
    }

    void run(Script answer) {
        answer.put("total", Audit.flaggedShares(accounts, shares, seals, watched, limit));
    }
}
