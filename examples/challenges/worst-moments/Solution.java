import java.util.Arrays;

final class Risk {
    static int[] worstMoments(int[][] profits, int accounts) {
        int[] worst = new int[accounts];
        Arrays.fill(worst, Integer.MAX_VALUE);
        for (int[] snapshot : profits) {
            // Along the row, so all of each cache line is used.
            for (int account = 0; account < accounts; account++) {
                worst[account] = Math.min(worst[account], snapshot[account]);
            }
        }
        return worst;
    }
}
