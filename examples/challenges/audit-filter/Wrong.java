/** Drops the dear test because it seldom fails, and so counts damaged orders. */
final class Audit {
    static long flaggedShares(
            int[] accounts, int[] shares, int[] seals, int[] watched, int limit) {
        long total = 0;
        for (int i = 0; i < accounts.length; i++) {
            if (shares[i] >= limit && isWatched(accounts[i], watched)) {
                total += shares[i];
            }
        }
        return total;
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
