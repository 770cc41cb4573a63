// Picks the few comparisons of a sweep that are worth a sentence.
import type { Comparison } from "@runner/protocol/results";

const ALL_SHOWN_UP_TO = 3;

/** A wrong answer, the greatest gain and the greatest loss. If that is under two, also one with no difference. */
export function keyComparisons<T extends Comparison>(comparisons: readonly T[]): T[] {
  if (comparisons.length <= ALL_SHOWN_UP_TO) return [...comparisons];
  const fastestFirst = comparisons.toSorted((a, b) => (b.speedup ?? 1) - (a.speedup ?? 1));
  const wrongAnswer = comparisons.find(({ verdict }) => verdict === "different-results");
  const greatestGain = fastestFirst.find(({ verdict }) => verdict === "faster");
  const greatestLoss = fastestFirst.findLast(({ verdict }) => verdict === "slower");
  const picked = [wrongAnswer, greatestGain, greatestLoss].filter((comparison) => comparison !== undefined);

  const noDifference =
    comparisons.find(({ verdict }) => verdict === "same") ?? comparisons.find(({ verdict }) => verdict === "unclear");
  if (picked.length < 2 && noDifference) picked.push(noDifference);
  return picked;
}
