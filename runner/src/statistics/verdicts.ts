// Turns the interval of a speed-up into a verdict. Nothing else compares an interval with the margin or the band.
import type { Comparison, Verdict } from "../protocol/results";
import { type Estimate, type Interval, significant } from "./intervals";

/** Both are fractions: 0.03 is 3%. */
export interface Thresholds {
  /** `faster` and `slower` need the whole interval to be further than this from no change. */
  margin: number;
  /** `same` needs the whole interval to be within this of no change. */
  band: number;
}

/** A comparison without the names of what it compares. */
export type Judgement = Pick<Comparison, "speedup" | "low" | "high" | "verdict">;

/** What a lesson says of a comparison, such as faster `by` a factor of at least 2. */
export interface ClaimedVerdict {
  is: "faster" | "slower" | "same";
  by?: number | undefined;
}

/** At least as wide as any language's margin. */
const WIDEST_MARGIN = 0.1;

export function verdictOf({ low, high }: Interval, { margin, band }: Thresholds): Verdict {
  if (low > 1 + margin) return "faster";
  if (high < 1 / (1 + margin)) return "slower";
  if (low >= 1 / (1 + band) && high <= 1 + band) return "same";
  return "unclear";
}

/** A run that is not `reliable` still shows its speed-up, but its verdict is withheld. */
export function judgeSpeedup(speedup: Estimate, thresholds: Thresholds, reliable: boolean): Judgement {
  return {
    speedup: significant(speedup.value),
    low: significant(speedup.low),
    high: significant(speedup.high),
    verdict: reliable ? verdictOf(speedup, thresholds) : "unclear",
  };
}

/** For two things whose speed-up is not known, or would mislead. */
export function withoutSpeedup(verdict: "unclear" | "different-results"): Judgement {
  return { speedup: null, low: null, high: null, verdict };
}

export function showsDifference(verdict: Verdict): verdict is "faster" | "slower" {
  return verdict === "faster" || verdict === "slower";
}

/** The verdict that the interval alone would get with another margin. */
export function verdictAtMargin({ low, high }: Pick<Judgement, "low" | "high">, margin: number): Verdict {
  if (low === null || high === null) return "unclear";
  return verdictOf({ low, high }, { margin, band: 0 });
}

/** Whether it is unclear only because the run was not reliable, as its interval shows a large difference. */
export function isWithheld(judgement: Judgement): boolean {
  return judgement.verdict === "unclear" && showsDifference(verdictAtMargin(judgement, WIDEST_MARGIN));
}

/** Whether no part of the interval is a loss of more than the margin. */
export function rulesOutLoss({ low }: Pick<Judgement, "low">, margin: number): boolean {
  return low !== null && low >= 1 / (1 + margin);
}

/** Whether the whole interval agrees with the claim. */
export function supportsClaim({ low, high, verdict }: Judgement, { is, by }: ClaimedVerdict): boolean {
  if (by === undefined || low === null || high === null) return verdict === is;
  switch (is) {
    case "faster":
      return verdict === is && low >= by;
    case "slower":
      return verdict === is && high <= 1 / by;
    case "same":
      return low >= 1 / by && high <= by;
  }
}

/** Whether any part of the interval agrees with the claim. */
export function overlapsClaim({ low, high }: Judgement, { is, by }: ClaimedVerdict, thresholds: Thresholds): boolean {
  if (low === null || high === null) return true;
  const threshold = is === "same" ? thresholds.band : thresholds.margin;
  const factor = by ?? 1 + threshold;
  switch (is) {
    case "faster":
      return high >= factor;
    case "slower":
      return low <= 1 / factor;
    case "same":
      return high >= 1 / factor && low <= factor;
  }
}
