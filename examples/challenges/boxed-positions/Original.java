import java.util.HashMap;
import java.util.Map;

final class Positions {
    static long[] netPositions(int[] instruments, int[] quantities, int count) {
        Map<Integer, Long> totals = new HashMap<>();
        for (int i = 0; i < instruments.length; i++) {
            totals.merge(instruments[i], (long) quantities[i], Long::sum);
        }
        long[] positions = new long[count];
        totals.forEach((instrument, total) -> positions[instrument] = total);
        return positions;
    }
}
