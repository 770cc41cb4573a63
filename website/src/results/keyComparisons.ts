import type { Comparison } from "@runner/protocol/results";

const ALL_SHOWN_UP_TO = 3;

/** Of a sweep's comparisons, the ones worth a sentence: a wrong answer, the greatest gain and the greatest loss. */
export function keyComparisons<T extends Comparison>(comparisons: readonly T[]): T[] {
  if (comparisons.length <= ALL_SHOWN_UP_TO) return [...comparisons];
  const bySpeed = [...comparisons].sort((a, b) => (b.speedup ?? 1) - (a.speedup ?? 1));
  const picked = [
    comparisons.find(({ verdict }) => verdict === "different-results"),
    bySpeed.find(({ verdict }) => verdict === "faster"),
    bySpeed.findLast(({ verdict }) => verdict === "slower"),
  ].filter((each) => each !== undefined);
  const level =
    comparisons.find(({ verdict }) => verdict === "same") ?? comparisons.find(({ verdict }) => verdict === "unclear");
  return picked.length < 2 && level ? [...picked, level] : picked;
}
