import java.util.Arrays;

/** Its totals overflow. */
final class Positions {
    static long[] netPositions(int[] instruments, int[] quantities, int count) {
        int[] positions = new int[count];
        for (int i = 0; i < instruments.length; i++) {
            positions[instruments[i]] += quantities[i];
        }
        return Arrays.stream(positions).asLongStream().toArray();
    }
}
