import type { Latency, Percentile } from "../protocol/reports";
import { significant } from "./intervals";

/** An HdrHistogram's contents: counts by the highest value of their bucket, in nanoseconds. */
export type Buckets = Map<number, number>;

const PERCENTILES = [0, 10, 25, 50, 75, 90, 95, 97.5, 99, 99.5, 99.75, 99.9, 99.95, 99.975, 99.99];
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

/** The smallest value that at least this share of the values do not exceed. */
function valueAt({ entries, total }: Sorted, percentile: number): number {
  let missing = Math.ceil((percentile / 100) * total - 1e-6);
  return entries.find(([, count]) => (missing -= count) <= 0)?.[0] ?? NaN;
}

/** Of about equal width on a log scale, and on whole nanoseconds, so that none is empty for being too narrow. */
function binsOf({ entries }: Sorted): Latency["bins"] {
  const [least, most] = [entries[0]?.[0] ?? 0, (entries.at(-1)?.[0] ?? 0) + 1];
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

/** `runs` has the histogram from each run of the program, none of them empty. */
export function latencyOf(name: string, runs: readonly Buckets[]): Latency {
  const merged: Buckets = new Map();
  for (const run of runs) for (const [ns, count] of run) merged.set(ns, (merged.get(ns) ?? 0) + count);
  const [all, each] = [sorted(merged), runs.map(sorted)];
  const percentiles = PERCENTILES.filter(
    (percentile) => percentile <= 50 || all.total * (1 - percentile / 100) >= FEWEST_BEYOND - 1e-6,
  ).map((percentile): Percentile => {
    const values = each.map((run) => valueAt(run, percentile));
    return { percentile, ns: valueAt(all, percentile), low: Math.min(...values), high: Math.max(...values) };
  });
  return {
    name,
    count: all.total,
    meanNs: significant(all.entries.reduce((sum, [ns, count]) => sum + ns * count, 0) / all.total),
    maxNs: valueAt(all, 100),
    percentiles,
    bins: binsOf(all),
  };
}
