/** Starts from zero, which is too low for an account that never made a loss. */
final class Risk {
    static int[] worstMoments(int[][] profits, int accounts) {
        int[] worst = new int[accounts];
        for (int[] snapshot : profits) {
            for (int account = 0; account < accounts; account++) {
                worst[account] = Math.min(worst[account], snapshot[account]);
            }
        }
        return worst;
    }
}
