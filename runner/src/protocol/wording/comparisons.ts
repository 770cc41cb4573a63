// Puts the comparison of two benchmarks into words.
import type { Comparison, Crossover } from "../results";
import { decimalsOfFactor, formatFactor } from "./numbers";

/** Keeps floating-point error from rounding a bound such as 1.1 out to the next digit. */
const ROUNDING_SLACK = 1e-9;

interface ShownFactor {
  factor: string;
  low: string;
  high: string;
}

/** The bounds are rounded outwards, so that the printed interval is never narrower than the measured one. */
function showFactor(factor: number, low: number, high: number): ShownFactor {
  const decimals = decimalsOfFactor(factor);
  const scale = 10 ** decimals;
  return {
    factor: formatFactor(factor),
    low: (Math.floor(low * scale + ROUNDING_SLACK) / scale).toFixed(decimals),
    high: (Math.ceil(high * scale - ROUNDING_SLACK) / scale).toFixed(decimals),
  };
}

/** A comparison as a factor and its bounds, inverted when the variant is slower, so that the factor is above 1. */
export function factorOf({ speedup, low, high, verdict }: Comparison): ShownFactor | undefined {
  if (speedup === null || low === null || high === null) return undefined;
  if (verdict === "slower") return showFactor(1 / speedup, 1 / high, 1 / low);
  return showFactor(speedup, low, high);
}

/** The share of the baseline's time that is saved, in whole percentages, with its interval rounded outwards. */
export function savingOf({
  speedup,
  low,
  high,
}: Comparison): { saving: number; low: number; high: number } | undefined {
  if (speedup === null || low === null || high === null) return undefined;
  const saved = (ratio: number): number => 100 - 100 / ratio;
  return { saving: Math.round(saved(speedup)), low: Math.floor(saved(low)), high: Math.ceil(saved(high)) };
}

/** The verdict in a few words, for a table or a chart. */
export function formatComparison(comparison: Comparison): string {
  const shown = factorOf(comparison);
  const verdict = comparison.verdict.replace("-", " ");
  if (!shown) return verdict;
  const range = `(${shown.low} to ${shown.high})`;
  return verdict === "faster" || verdict === "slower" ? `${shown.factor} ${verdict} ${range}` : `${verdict} ${range}`;
}

export function crossoverSentence({ baseline, variant, from, to, becomes }: Crossover, unit = ""): string {
  return `${variant} becomes ${becomes} than ${baseline} somewhere between ${from}${unit} and ${to}${unit}.`;
}
