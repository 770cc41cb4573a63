import type { Verdict } from "../protocol/results";
import type { Estimate } from "./intervals";

export interface Thresholds {
  margin: number;
  band: number;
}

export function verdictOf({ low, high }: Estimate, { margin, band }: Thresholds): Verdict {
  if (low > 1 + margin) return "faster";
  if (high < 1 / (1 + margin)) return "slower";
  return low >= 1 / (1 + band) && high <= 1 + band ? "same" : "unclear";
}
