export interface Step {
  taken: boolean;
  guessedTaken: boolean;
  /** The counter afterwards, from 0 to 3. */
  counter: number;
}

export const FIRST_COUNTER = 1;

/** What a two-bit saturating counter makes of a branch's outcomes. */
export function predict(outcomes: readonly boolean[]): Step[] {
  let counter = FIRST_COUNTER;
  return outcomes.map((taken) => {
    const guessedTaken = counter >= 2;
    counter = taken ? Math.min(counter + 1, 3) : Math.max(counter - 1, 0);
    return { taken, guessedTaken, counter };
  });
}
