// Compares the mean times of benchmarks, and decides which benchmark is each one's baseline.
import type { Benchmark, BenchResult, Comparison, Warning } from "../protocol/results";
import { estimateSpeedup, mean, type ProcessPair, type ProcessTime, significant } from "./intervals";
import { crossoversOf } from "./sweeps";
import { judgeSpeedup, type Thresholds, withoutSpeedup } from "./verdicts";

export type ComparedRows = Pick<BenchResult, "benchmarks" | "comparisons" | "crossovers">;

/** A verdict needs this many processes on each side. */
export const MIN_PROCESSES = 3;

/** A benchmark has one loop in each process. A program reports any number of times, and each counts alike. */
export function processTimeOf({ ns, operations }: Benchmark["samples"][number]): ProcessTime {
  return { ns: mean(ns), operations: operations ?? ns.length };
}

/** Whether its threads took turns on a core, so that its time says nothing of how they compete. */
function wasTimeSliced({ threads, selfTimed = false, warnings }: Benchmark): boolean {
  const waitingCounts = threads > 1 || selfTimed;
  return warnings.includes("too-few-cores") || (waitingCounts && warnings.includes("noisy-machine"));
}

/** Whether one of its warnings rules out a verdict on its time. */
export function isUnreliable(row: Benchmark): boolean {
  return wasTimeSliced(row) || row.warnings.includes("few-rounds") || row.warnings.includes("pause-overhead");
}

function anyHasWarning(rows: readonly Benchmark[], warning: Warning): boolean {
  return rows.some(({ warnings }) => warnings.includes(warning));
}

/** Their checksums differ, or the checksum of only one of them changes from run to run. */
export function resultsDiffer(a: Benchmark, b: Benchmark): boolean {
  if (a.checksum === null || b.checksum === null) return false;
  const isUnstable = ({ warnings }: Benchmark): boolean => warnings.includes("unstable-checksum");
  return a.checksum !== b.checksum || isUnstable(a) !== isUnstable(b);
}

/** Pairs the processes that ran in the same round. A sample's `heat` is the number of its round. */
function processPairsOf(baseline: Benchmark, variant: Benchmark): ProcessPair[] {
  const pairs: ProcessPair[] = [];
  for (const variantSample of variant.samples) {
    const baselineSample = baseline.samples.find(({ heat }) => heat === variantSample.heat);
    if (baselineSample) pairs.push([processTimeOf(baselineSample), processTimeOf(variantSample)]);
  }
  return pairs;
}

/** For two benchmarks with the same arguments, which took turns. */
function compare(baseline: Benchmark, variant: Benchmark, thresholds: Thresholds): Comparison {
  const names = { baseline: baseline.name, variant: variant.name };
  const both = [baseline, variant];
  if (resultsDiffer(baseline, variant)) return { ...names, ...withoutSpeedup("different-results") };
  const pairs = processPairsOf(baseline, variant);
  if (pairs.length === 0 || anyHasWarning(both, "optimised-away")) return { ...names, ...withoutSpeedup("unclear") };
  const reliable = pairs.length >= MIN_PROCESSES && !anyHasWarning(both, "pause-overhead") && !both.some(wasTimeSliced);
  return { ...names, ...judgeSpeedup(estimateSpeedup(pairs), thresholds, reliable) };
}

/**
 * At different arguments, two benchmarks do different work, and may never have taken turns. So the interval is the
 * widest that their own two intervals allow.
 */
function compareUnpaired(baseline: Benchmark, variant: Benchmark, thresholds: Thresholds): Comparison {
  const names = { baseline: baseline.name, variant: variant.name };
  const both = [baseline, variant];
  const ratio = (a: number | null, b: number | null): number => significant((a ?? NaN) / (b ?? NaN));
  const value = ratio(baseline.ns, variant.ns);
  const low = ratio(baseline.low, variant.high);
  const high = ratio(baseline.high, variant.low);
  const isKnown = [value, low, high].every(Number.isFinite);
  if (!isKnown || anyHasWarning(both, "optimised-away")) return { ...names, ...withoutSpeedup("unclear") };
  return { ...names, ...judgeSpeedup({ value, low, high }, thresholds, !both.some(isUnreliable)) };
}

/** The run's own comparison of that benchmark, or with `baselineName`, a comparison with that other benchmark. */
export function comparisonOf(
  { benchmarks, comparisons, method }: Pick<BenchResult, "benchmarks" | "comparisons" | "method">,
  variantName: string,
  baselineName?: string,
): Comparison | undefined {
  if (baselineName === undefined) return comparisons.find(({ variant }) => variant === variantName);
  const baseline = benchmarks.find(({ name }) => name === baselineName);
  const variant = benchmarks.find(({ name }) => name === variantName);
  if (!baseline || !variant || !method) return undefined;
  if (baseline.args === variant.args) return compare(baseline, variant, method);
  return compareUnpaired(baseline, variant, method);
}

/** Compares each row with the one that `baselineOf` gives for it, and warns on those whose results differ. */
export function compareAll(
  rows: readonly Benchmark[],
  thresholds: Thresholds,
  baselineOf: (row: Benchmark) => Benchmark | undefined,
): ComparedRows {
  const comparisons: Comparison[] = [];
  for (const variant of rows) {
    const baseline = baselineOf(variant);
    if (!baseline || baseline === variant) continue;
    if (baseline.error === null && variant.error === null) comparisons.push(compare(baseline, variant, thresholds));
  }
  const benchmarks = rows.map((row): Benchmark => {
    // A row may have the warning from a comparison with another baseline.
    const warnings: Warning[] = row.warnings.filter((warning) => warning !== "different-results");
    const differs = comparisons.some(({ variant, verdict }) => variant === row.name && verdict === "different-results");
    if (differs) warnings.push("different-results");
    return { ...row, warnings };
  });
  return { benchmarks, comparisons, crossovers: crossoversOf(rows, comparisons) };
}

/** Among benchmarks with the same arguments: the one of the preferred family, or else the first. */
export function baselineAmong<T extends { family: string }>(peers: readonly T[], preferred?: string): T | undefined {
  return peers.find(({ family }) => family === preferred) ?? peers[0];
}

/** Compares each row with the baseline for its arguments. It needs only the rows, so it can be redone after the run. */
export function compareAtEqualArguments(
  rows: readonly Benchmark[],
  thresholds: Thresholds,
  baselineFamily?: string,
): ComparedRows {
  const peersOf = ({ args }: Benchmark): Benchmark[] => rows.filter((row) => row.args === args && row.error === null);
  return compareAll(rows, thresholds, (row) => baselineAmong(peersOf(row), baselineFamily));
}

/** Compares each row with every baseline that has its arguments. The baselines are not compared with each other. */
export function compareWithEach(
  rows: readonly Benchmark[],
  thresholds: Thresholds,
  baselineFamilies: readonly string[],
): ComparedRows {
  const working = rows.filter(({ error }) => error === null);
  const baselines = working.filter(({ family }) => baselineFamilies.includes(family));
  const variants = working.filter(({ family }) => !baselineFamilies.includes(family));
  const comparisons: Comparison[] = [];
  for (const variant of variants) {
    for (const baseline of baselines) {
      if (baseline.args === variant.args) comparisons.push(compare(baseline, variant, thresholds));
    }
  }
  return { benchmarks: [...rows], comparisons, crossovers: [] };
}
