// The verdicts on tails, and the noise floors, as tables for the page and the terminal.
import type { Tail } from "../protocol/results";
import { formatComparison } from "../protocol/wording/comparisons";
import type { ChartData } from "./options";
import { percentileColumns, tableOf, type TextTable } from "./textTables";

/** The tails of each pair of latencies, from the lowest percentile up. */
function tailsByPair(tails: readonly Tail[]): [Tail, ...Tail[]][] {
  const pairs = new Map<string, [Tail, ...Tail[]]>();
  for (const tail of tails) {
    const key = JSON.stringify([tail.baseline, tail.variant]);
    const earlier = pairs.get(key);
    if (earlier) earlier.push(tail);
    else pairs.set(key, [tail]);
  }
  return [...pairs.values()];
}

/** For each pair that has no verdict on its mean: the highest percentile with a sure verdict, or else the highest. */
export function tailsWithoutMeans({ comparisons, tails = [] }: ChartData): Tail[] {
  const hasMean = (tail: Tail): boolean =>
    comparisons.some(({ variant, speedup }) => variant === tail.variant && speedup !== null);
  return tailsByPair(tails)
    .filter(([first]) => !hasMean(first))
    .flatMap((pair) => pair.findLast(({ verdict }) => verdict !== "unclear") ?? pair.slice(-1));
}

export function formatTails({ tails = [] }: ChartData): TextTable {
  if (tails.length === 0) return [];
  const percentiles = [...new Set(tails.map(({ percentile }) => percentile))].sort((a, b) => a - b);
  const rows = tailsByPair(tails).map((pair) => {
    const cells = percentiles.map((wanted) => {
      const tail = pair.find(({ percentile }) => percentile === wanted);
      return tail ? formatComparison(tail) : "too few values";
    });
    return [`${pair[0].variant} against ${pair[0].baseline}`, ...cells];
  });
  return [["Speed-up (95% interval)", ...percentiles.map((percentile) => `p${percentile}`)], ...rows];
}

export function formatNoiseFloors({ latencies }: ChartData): TextTable {
  const rows = latencies.filter(({ floor }) => floor !== undefined);
  const columns = percentileColumns(({ floor = [] }) => floor);
  return tableOf("Noise floor", rows, columns);
}
