import type { Benchmark, BenchResult, Comparison } from "../protocol/results";
import { estimateSpeedup, mean, type ProcessTime, significant } from "./intervals";
import { crossoversOf } from "./sweeps";
import { type Thresholds, verdictOf } from "./verdicts";

export type Compared = Pick<BenchResult, "benchmarks" | "comparisons" | "crossovers">;

export const FEWEST_PROCESSES = 3;

/** A benchmark has one loop in each process. A program reports any number of times, and each counts alike. */
export function processTimeOf({ ns, operations }: Benchmark["samples"][number]): ProcessTime {
  return { ns: mean(ns), operations: operations ?? ns.length };
}

/** Whether its threads took turns on a core, so that its time says nothing of how they compete. */
export function timeSliced({ threads, selfTimed = false, warnings }: Benchmark): boolean {
  const waitingCounts = threads > 1 || selfTimed;
  return warnings.includes("too-few-cores") || (waitingCounts && warnings.includes("noisy-machine"));
}

/** Whether one of its warnings rules out a verdict on its time. */
export function isDoubtful(row: Benchmark): boolean {
  return timeSliced(row) || row.warnings.includes("few-rounds") || row.warnings.includes("pause-overhead");
}

export function resultsDiffer(a: Benchmark, b: Benchmark): boolean {
  const unstable = ({ warnings }: Benchmark): boolean => warnings.includes("unstable-checksum");
  return a.checksum !== null && b.checksum !== null && (a.checksum !== b.checksum || unstable(a) !== unstable(b));
}

function pairsOf(baseline: Benchmark, variant: Benchmark): [ProcessTime, ProcessTime][] {
  return variant.samples.flatMap((own): [ProcessTime, ProcessTime][] => {
    const other = baseline.samples.find(({ heat }) => heat === own.heat);
    return other ? [[processTimeOf(other), processTimeOf(own)]] : [];
  });
}

export function compare(baseline: Benchmark, variant: Benchmark, thresholds: Thresholds): Comparison {
  const withheld = { baseline: baseline.name, variant: variant.name, speedup: null, low: null, high: null };
  if (resultsDiffer(baseline, variant)) return { ...withheld, verdict: "different-results" };
  const pairs = pairsOf(baseline, variant);
  const removed = [baseline, variant].some(({ warnings }) => warnings.includes("optimised-away"));
  if (pairs.length === 0 || removed) return { ...withheld, verdict: "unclear" };
  const speedup = estimateSpeedup(pairs);
  const swamped = [baseline, variant].some(({ warnings }) => warnings.includes("pause-overhead"));
  return {
    ...withheld,
    speedup: significant(speedup.value),
    low: significant(speedup.low),
    high: significant(speedup.high),
    verdict:
      pairs.length < FEWEST_PROCESSES || swamped || [baseline, variant].some(timeSliced)
        ? "unclear"
        : verdictOf(speedup, thresholds),
  };
}

/**
 * Any two rows. At different arguments they do different work, and may never have taken turns, so the interval is
 * the widest that their own two allow.
 */
export function compareAny(baseline: Benchmark, variant: Benchmark, thresholds: Thresholds): Comparison {
  if (baseline.args === variant.args) return compare(baseline, variant, thresholds);
  const withheld = { baseline: baseline.name, variant: variant.name, speedup: null, low: null, high: null };
  const pair = [baseline, variant];
  const ratio = (a: number | null, b: number | null): number => significant((a ?? NaN) / (b ?? NaN));
  const value = ratio(baseline.ns, variant.ns);
  const low = ratio(baseline.low, variant.high);
  const high = ratio(baseline.high, variant.low);
  const removed = pair.some(({ warnings }) => warnings.includes("optimised-away"));
  if (removed || !Number.isFinite(value + low + high)) return { ...withheld, verdict: "unclear" };
  const verdict = pair.some(isDoubtful) ? "unclear" : verdictOf({ value, low, high }, thresholds);
  return { ...withheld, speedup: value, low, high, verdict };
}

/** The run's own comparison of that benchmark, or with `than`, one with that other benchmark. */
export function comparisonOf(
  { benchmarks, comparisons, method }: Pick<BenchResult, "benchmarks" | "comparisons" | "method">,
  variant: string,
  than?: string,
): Comparison | undefined {
  if (than === undefined) return comparisons.find((each) => each.variant === variant);
  const [baseline, row] = [than, variant].map((name) => benchmarks.find((each) => each.name === name));
  return baseline && row && method ? compareAny(baseline, row, method) : undefined;
}

/** Compares each row with the one that `baselineOf` gives for it, and warns on those whose results differ. */
export function compareAll(
  rows: readonly Benchmark[],
  thresholds: Thresholds,
  baselineOf: (row: Benchmark) => Benchmark | undefined,
): Compared {
  const comparisons = rows.flatMap((variant) => {
    const baseline = baselineOf(variant);
    const comparable = baseline && baseline !== variant && baseline.error === null && variant.error === null;
    return comparable ? [compare(baseline, variant, thresholds)] : [];
  });
  const benchmarks = rows.map((row): Benchmark => {
    const differs = comparisons.some(({ variant, verdict }) => variant === row.name && verdict === "different-results");
    const others = row.warnings.filter((code) => code !== "different-results");
    return { ...row, warnings: differs ? [...others, "different-results"] : others };
  });
  return { benchmarks, comparisons, crossovers: crossoversOf(rows, comparisons) };
}

/** Among benchmarks with the same arguments: the one of the preferred family, or else the first. */
export function baselineAmong<T extends { family: string }>(peers: readonly T[], preferred?: string): T | undefined {
  return peers.find(({ family }) => family === preferred) ?? peers[0];
}

/** Needs only the rows, so the baseline can be chosen again after the run. */
export function compareAtEqualArguments(rows: readonly Benchmark[], thresholds: Thresholds, family?: string): Compared {
  const peersOf = ({ args }: Benchmark): Benchmark[] => rows.filter((row) => row.args === args && row.error === null);
  return compareAll(rows, thresholds, (row) => baselineAmong(peersOf(row), family));
}

/** Each row with every one of those families that has its arguments. They are not compared with each other. */
export function compareWithEach(
  rows: readonly Benchmark[],
  thresholds: Thresholds,
  families: readonly string[],
): Compared {
  const working = rows.filter(({ error }) => error === null);
  const baselines = working.filter(({ family }) => families.includes(family));
  const comparisons = working
    .filter((row) => !baselines.includes(row))
    .flatMap((variant) =>
      baselines.filter(({ args }) => args === variant.args).map((baseline) => compare(baseline, variant, thresholds)),
    );
  return { benchmarks: [...rows], comparisons, crossovers: [] };
}
