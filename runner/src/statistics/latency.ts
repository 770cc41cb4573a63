import { COMPARABLE_PERCENTILES, type Latency, type Percentile } from "../protocol/reports";
import { significant } from "./intervals";

/** An HdrHistogram's contents: counts by the highest value of their bucket, in nanoseconds. */
export type Buckets = Map<number, number>;

const PERCENTILES = [0, 10, 25, ...COMPARABLE_PERCENTILES];
/** A percentile with fewer values than this beyond it is mostly luck. */
const FEWEST_BEYOND = 10;
const BINS = 60;

interface Sorted {
  entries: [ns: number, count: number][];
  total: number;
}

function sorted(buckets: Buckets): Sorted {
  const entries = [...buckets].sort(([a], [b]) => a - b);
  return { entries, total: entries.reduce((sum, [, count]) => sum + count, 0) };
}

/** How many values it takes to have enough of them beyond the percentile. */
export function valuesNeededFor(percentile: number): number {
  return Math.ceil((100 * FEWEST_BEYOND) / (100 - percentile) - 1e-3);
}

/** The smallest value has rank 1. */
function valueOfRank({ entries, total }: Sorted, rank: number): number {
  let missing = Math.min(rank, total);
  return entries.find(([, count]) => (missing -= count) <= 0)?.[0] ?? NaN;
}

/** The smallest value that at least this share of the values do not exceed. */
function valueAt(values: Sorted, percentile: number): number {
  return valueOfRank(values, Math.ceil((percentile / 100) * values.total - 1e-6));
}

/**
 * Hazen's estimate of a percentile, between the two nearest values on a log scale. With only a value or two beyond
 * the percentile, `valueAt` reads low, and so would favour whichever of two benchmarks had the fewer values.
 */
function estimateAt(values: Sorted, percentile: number): number {
  const rank = (percentile / 100) * values.total + 0.5;
  const below = Math.max(1, valueOfRank(values, Math.floor(rank)));
  const above = Math.max(1, valueOfRank(values, Math.ceil(rank)));
  return significant(below * (above / below) ** (rank % 1));
}

/** Of about equal width on a log scale, and on whole nanoseconds, so that none is empty for being too narrow. */
function binsOf({ entries }: Sorted): Latency["bins"] {
  const least = entries[0]?.[0] ?? 0;
  const most = (entries.at(-1)?.[0] ?? 0) + 1;
  const growth = (most / Math.max(1, least)) ** (1 / BINS);
  const bins: Latency["bins"] = [];
  for (let fromNs = least, at = 0; fromNs < most;) {
    const bin = { fromNs, toNs: Math.max(fromNs + 1, Math.ceil(fromNs * growth)), count: 0 };
    for (let entry; (entry = entries[at]) && entry[0] < bin.toNs; at++) bin.count += entry[1];
    bins.push(bin);
    fromNs = bin.toNs;
  }
  return bins;
}

/** `runs` has the histogram from each fresh process, none of them empty. */
export function latencyOf(name: string, runs: readonly Buckets[]): Latency {
  const merged: Buckets = new Map();
  for (const run of runs) for (const [ns, count] of run) merged.set(ns, (merged.get(ns) ?? 0) + count);
  const all = sorted(merged);
  const each = runs.map(sorted);
  const hasEnough = (percentile: number): boolean => all.total >= valuesNeededFor(percentile);
  const percentiles = PERCENTILES.filter((percentile) => percentile <= 50 || hasEnough(percentile)).map(
    (percentile): Percentile => {
      const values = each.map((run) => valueAt(run, percentile));
      return { percentile, ns: valueAt(all, percentile), low: Math.min(...values), high: Math.max(...values) };
    },
  );
  return {
    name,
    count: all.total,
    meanNs: significant(all.entries.reduce((sum, [ns, count]) => sum + ns * count, 0) / all.total),
    maxNs: valueAt(all, 100),
    percentiles,
    bins: binsOf(all),
    runs: COMPARABLE_PERCENTILES.filter(hasEnough).map((percentile) => ({
      percentile,
      ns: each.map((run) => estimateAt(run, percentile)),
    })),
  };
}

/** Undefined where there were too few values for that percentile. */
export function nsAt({ percentiles }: Latency, percentile: number): number | undefined {
  return percentiles.find((each) => each.percentile === percentile)?.ns;
}
