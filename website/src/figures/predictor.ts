// Simulates a two-bit saturating counter, the simplest useful branch predictor.

export interface Prediction {
  taken: boolean;
  guessedTaken: boolean;
  /** The counter afterwards, from 0 to 3. */
  counter: number;
}

export const FIRST_COUNTER = 1;
const LOWEST_THAT_GUESSES_TAKEN = 2;
const HIGHEST_COUNTER = 3;

/** What the counter guesses before each of a branch's outcomes, where true means taken. */
export function predict(outcomes: readonly boolean[]): Prediction[] {
  let counter = FIRST_COUNTER;
  return outcomes.map((taken) => {
    const guessedTaken = counter >= LOWEST_THAT_GUESSES_TAKEN;
    counter = taken ? Math.min(counter + 1, HIGHEST_COUNTER) : Math.max(counter - 1, 0);
    return { taken, guessedTaken, counter };
  });
}
