// The verdicts on tails, and the noise floors, as tables for the page and the terminal.
import type { Tail } from "../protocol/results";
import { formatComparison, formatTime } from "../protocol/wording";
import type { ChartData } from "./options";
import type { TextTable } from "./textTables";

/** The tails of each pair of latencies, from the lowest percentile up. */
export function tailsByPair(tails: readonly Tail[]): [Tail, ...Tail[]][] {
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
    .flatMap((own) => own.findLast(({ verdict }) => verdict !== "unclear") ?? own.slice(-1));
}

export function formatTails({ tails = [] }: ChartData): TextTable {
  if (tails.length === 0) return [];
  const percentiles = [...new Set(tails.map(({ percentile }) => percentile))].sort((a, b) => a - b);
  const rows = tailsByPair(tails).map((own) => {
    const cells = percentiles.map((wanted) => {
      const tail = own.find(({ percentile }) => percentile === wanted);
      return tail ? formatComparison(tail) : "too few values";
    });
    return [`${own[0].variant} against ${own[0].baseline}`, ...cells];
  });
  return [["Speed-up (95% interval)", ...percentiles.map((percentile) => `p${percentile}`)], ...rows];
}

const FLOOR_PERCENTILES = [50, 90, 99, 99.9, 99.99];

export function formatNoiseFloors({ latencies }: ChartData): TextTable {
  const rows = latencies.flatMap(({ name, floor }) => {
    if (!floor) return [];
    const cells = FLOOR_PERCENTILES.map((wanted) => {
      const ns = floor.find(({ percentile }) => percentile === wanted)?.ns;
      return ns === undefined ? "too few" : formatTime(ns);
    });
    return [[name, ...cells]];
  });
  if (rows.length === 0) return [];
  return [["Noise floor", ...FLOOR_PERCENTILES.map((percentile) => `p${percentile}`)], ...rows];
}
