final class Risk {
    static int[] worstMoments(int[][] profits, int accounts) {
        int[] worst = new int[accounts];
        for (int account = 0; account < accounts; account++) {
            int lowest = Integer.MAX_VALUE;
            for (int[] snapshot : profits) {
                lowest = Math.min(lowest, snapshot[account]);
            }
            worst[account] = lowest;
        }
        return worst;
    }
}
