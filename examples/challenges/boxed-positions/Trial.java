import java.util.SplittableRandom;

final class Trial {
    private final int count;
    private final int[] instruments;
    private final int[] quantities;

    Trial(SplittableRandom dice, int size) {
        count = Math.min(2048, 2 + size / 8);
        instruments = new int[size];
        quantities = new int[size];
        for (int i = 0; i < size; i++) {
            instruments[i] = dice.nextInt(count);
            quantities[i] = dice.nextInt(-9, 10) * (dice.nextInt(4) == 0 ? 200_000_000 : 100);
        }
    }

    void describe(Script given) {
        given.put("instruments", instruments);
        given.put("quantities", quantities);
        given.put("count", count);
    }

    void run(Script answer) {
        answer.put("positions", Positions.netPositions(instruments, quantities, count));
    }
}
