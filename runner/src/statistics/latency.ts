// Summarises the histograms of several processes as one latency: its percentiles, and the bins of its chart.
import { COMPARABLE_PERCENTILES, type Latency, type Percentile } from "../protocol/reports";
import { significant, sumBy } from "./intervals";

/** An HdrHistogram's contents: counts by the highest value of their bucket, in nanoseconds. */
export type Buckets = Map<number, number>;

interface SortedHistogram {
  buckets: [ns: number, count: number][];
  count: number;
}

const PERCENTILES = [0, 10, 25, ...COMPARABLE_PERCENTILES];
/** A percentile with fewer values than this beyond it is mostly luck. */
const MIN_VALUES_BEYOND = 10;
const BINS = 60;
/** A percentile such as 99.9 is not exact in binary. These keep `Math.ceil` from taking a whole number up by one. */
const COUNT_TOLERANCE = 1e-3;
const RANK_TOLERANCE = 1e-6;

export function addToBucket(buckets: Buckets, ns: number, count: number): void {
  buckets.set(ns, (buckets.get(ns) ?? 0) + count);
}

function merge(runs: readonly Buckets[]): Buckets {
  const merged: Buckets = new Map();
  for (const run of runs) {
    for (const [ns, count] of run) addToBucket(merged, ns, count);
  }
  return merged;
}

function sortHistogram(unsorted: Buckets): SortedHistogram {
  const buckets = [...unsorted].sort(([a], [b]) => a - b);
  return { buckets, count: sumBy(buckets, ([, count]) => count) };
}

/** How many values it takes to have enough of them beyond the percentile. */
export function valuesNeededFor(percentile: number): number {
  return Math.ceil((100 * MIN_VALUES_BEYOND) / (100 - percentile) - COUNT_TOLERANCE);
}

/** The smallest value has rank 1. */
function valueOfRank(histogram: SortedHistogram, rank: number): number {
  let remaining = Math.min(rank, histogram.count);
  for (const [ns, count] of histogram.buckets) {
    remaining -= count;
    if (remaining <= 0) return ns;
  }
  return NaN;
}

/** The smallest value that at least this share of the values do not exceed. */
function valueAt(histogram: SortedHistogram, percentile: number): number {
  return valueOfRank(histogram, Math.ceil((percentile / 100) * histogram.count - RANK_TOLERANCE));
}

/**
 * Hazen's estimate of a percentile, between the two nearest values on a log scale. With only a value or two beyond
 * the percentile, `valueAt` reads low, and so would favour whichever of two benchmarks had the fewer values.
 */
function estimateAt(histogram: SortedHistogram, percentile: number): number {
  const rank = (percentile / 100) * histogram.count + 0.5;
  const below = Math.max(1, valueOfRank(histogram, Math.floor(rank)));
  const above = Math.max(1, valueOfRank(histogram, Math.ceil(rank)));
  return significant(below * (above / below) ** (rank % 1));
}

/** Of about equal width on a log scale, and on whole nanoseconds, so that none is empty for being too narrow. */
function binsOf({ buckets }: SortedHistogram): Latency["bins"] {
  const startNs = buckets[0]?.[0] ?? 0;
  const endNs = (buckets.at(-1)?.[0] ?? 0) + 1;
  const growth = (endNs / Math.max(1, startNs)) ** (1 / BINS);
  const bins: Latency["bins"] = [];
  let fromNs = startNs;
  while (fromNs < endNs) {
    const toNs = Math.max(fromNs + 1, Math.ceil(fromNs * growth));
    const inBin = buckets.filter(([ns]) => ns >= fromNs && ns < toNs);
    bins.push({ fromNs, toNs, count: sumBy(inBin, ([, count]) => count) });
    fromNs = toNs;
  }
  return bins;
}

/** `runs` has the histogram from each fresh process, none of them empty. */
export function latencyOf(name: string, runs: readonly Buckets[]): Latency {
  const overall = sortHistogram(merge(runs));
  const byRun = runs.map(sortHistogram);
  const hasEnoughValues = (percentile: number): boolean => overall.count >= valuesNeededFor(percentile);
  const shown = PERCENTILES.filter((percentile) => percentile <= 50 || hasEnoughValues(percentile));
  const percentiles = shown.map((percentile): Percentile => {
    const values = byRun.map((run) => valueAt(run, percentile));
    return { percentile, ns: valueAt(overall, percentile), low: Math.min(...values), high: Math.max(...values) };
  });
  return {
    name,
    count: overall.count,
    meanNs: significant(sumBy(overall.buckets, ([ns, count]) => ns * count) / overall.count),
    maxNs: valueAt(overall, 100),
    percentiles,
    bins: binsOf(overall),
    runs: COMPARABLE_PERCENTILES.filter(hasEnoughValues).map((percentile) => ({
      percentile,
      ns: byRun.map((run) => estimateAt(run, percentile)),
    })),
  };
}

/** Undefined where there were too few values for that percentile. */
export function nsAt({ percentiles }: Latency, percentile: number): number | undefined {
  return percentiles.find((candidate) => candidate.percentile === percentile)?.ns;
}
