final class Positions {
    static long[] netPositions(int[] instruments, int[] quantities, int count) {
        long[] positions = new long[count];
        for (int i = 0; i < instruments.length; i++) {
            positions[instruments[i]] += quantities[i];
        }
        return positions;
    }
}
