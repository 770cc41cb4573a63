final class Audit {
    static long flaggedShares(
            int[] accounts, int[] shares, int[] seals, int[] watched, int limit) {
        long total = 0;
        for (int i = 0; i < accounts.length; i++) {
            // By cost, divided by the chance of failing.
            if (shares[i] >= limit
                    && isWatched(accounts[i], watched)
                    && sealOf(accounts[i], shares[i]) == seals[i]) {
                total += shares[i];
            }
        }
        return total;
    }

    private static int sealOf(int account, int shares) {
        int seal = account;
        for (int round = 0; round < 64; round++) {
            seal = Integer.rotateLeft(seal * 0x9e3779b1, 13) ^ shares;
        }
        return seal;
    }

    private static boolean isWatched(int account, int[] watched) {
        for (int each : watched) {
            if (each == account) {
                return true;
            }
        }
        return false;
    }
}
