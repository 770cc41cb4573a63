// Counts how often verdicts are right, for code whose true answer is known. The original is compared with an exact
// copy, which should be `same`, and with a variant that has a planted slowdown, which should be `slower`.
import type { Comparison, Verdict } from "../../runner/src/protocol/results";
import { median } from "../../runner/src/statistics/intervals";

type Judged = Pick<Comparison, "verdict" | "speedup" | "low" | "high">;

/** The two comparisons that one run gave. */
export interface CalibrationRun {
  copy: Judged;
  planted: Judged;
}

export const formatPercent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

export function describeRun({ copy, planted }: CalibrationRun): string {
  return [copy, planted]
    .map(({ verdict, speedup, low, high }) => `${verdict} ${speedup} (${low} to ${high})`)
    .join("  ");
}

export function countVerdicts(runs: CalibrationRun[], side: keyof CalibrationRun, verdicts: Verdict[]): string {
  return String(runs.filter((run) => verdicts.includes(run[side].verdict)).length);
}

/** Half of the width of the copy's interval, in the median run. */
export function typicalInterval(runs: CalibrationRun[]): string {
  const halfWidths = runs.map(({ copy }) => ((copy.high ?? NaN) - (copy.low ?? NaN)) / 2);
  return `±${formatPercent(median(halfWidths))}`;
}
