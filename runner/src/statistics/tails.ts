// Compares latencies at a percentile, with an interval and a verdict. See docs/tails.md.
import { type Latency, TAIL_PERCENTILES } from "../protocol/reports";
import type { Benchmark, BenchResult, Tail, Warning } from "../protocol/results";
import { baselineAmong, MIN_PROCESSES, resultsDiffer } from "./comparisons";
import { meanInterval } from "./intervals";
import { nsAt } from "./latency";
import { splitName } from "./names";
import { judgeSpeedup, type Thresholds, withoutSpeedup } from "./verdicts";

export type WithLatencies = Pick<BenchResult, "benchmarks" | "latencies" | "clockNs">;

/** A latency, with what else is known of the code that it timed. */
export interface AnnotatedLatency {
  latency: Latency;
  family: string;
  args: string;
  /** A program need not report a time or a checksum under the name of its histogram. */
  row: Benchmark | undefined;
  clockNs: number | undefined;
}

export type LatencyPair = [baseline: AnnotatedLatency, variant: AnnotatedLatency];

/** A result's latencies: those that have a row first, in the rows' order, so that both have the same baseline. */
export function annotatedLatencies({ benchmarks, latencies, clockNs }: WithLatencies): AnnotatedLatency[] {
  const annotated = latencies.map((latency): AnnotatedLatency => {
    const row = benchmarks.find(({ name }) => name === latency.name);
    const { family, args } = row ?? splitName(latency.name);
    return { latency, family, args, row, clockNs };
  });
  const position = ({ row }: AnnotatedLatency): number => (row ? benchmarks.indexOf(row) : benchmarks.length);
  return annotated.sort((a, b) => position(a) - position(b));
}

/** Everything that can be a baseline. */
export function familiesOf(result: WithLatencies): string[] {
  const measured = [...result.benchmarks, ...annotatedLatencies(result)];
  return [...new Set(measured.map(({ family }) => family))];
}

export function warningsOf({ latency, row }: AnnotatedLatency): Warning[] {
  const ofLatency = latency.warnings ?? [];
  const ofRow = row?.warnings ?? [];
  return [...new Set([...ofLatency, ...ofRow])];
}

/** Whether the operation took less time than reading the clock did, so that the value is mostly the clock's. */
export function isTooShort({ latency, clockNs }: AnnotatedLatency, percentile: number): boolean {
  const ns = nsAt(latency, percentile);
  if (clockNs === undefined || ns === undefined) return false;
  // The value is the operation's time and one reading of the clock together.
  return ns < 2 * clockNs;
}

/** Whether the idle loop's pauses were too rare to touch that percentile. */
function isClearOfPauses({ latency }: AnnotatedLatency, percentile: number): boolean {
  const floor = latency.floor?.find((candidate) => candidate.percentile === percentile);
  return floor !== undefined && floor.ns <= (nsAt(latency, 50) ?? 0);
}

/**
 * Whether a warning rules out a verdict at that percentile. Benchmarks of one thread take turns finely enough to share
 * a busy machine fairly, so they lose only the percentiles that its pauses reach.
 */
export function isDistorted(annotated: AnnotatedLatency, percentile: number): boolean {
  const warnings = warningsOf(annotated);
  if (warnings.includes("too-few-cores") || warnings.includes("pause-overhead")) return true;
  if (!warnings.includes("noisy-machine")) return false;
  // Only a benchmark has a `clockNs`. A program times itself.
  const tookShortTurns = annotated.clockNs !== undefined && annotated.row?.threads === 1;
  return !tookShortTurns || !isClearOfPauses(annotated, percentile);
}

/** At different arguments, two benchmarks are not expected to have the same checksum. */
export function checksumsDiffer(baseline: AnnotatedLatency, variant: AnnotatedLatency): boolean {
  if (!baseline.row || !variant.row || baseline.args !== variant.args) return false;
  return resultsDiffer(baseline.row, variant.row);
}

function isUnusable({ row }: AnnotatedLatency): boolean {
  return row !== undefined && (row.error !== null || row.warnings.includes("optimised-away"));
}

/** That percentile in each process. */
function runsAt({ latency }: AnnotatedLatency, percentile: number): number[] {
  return latency.runs?.find((candidate) => candidate.percentile === percentile)?.ns ?? [];
}

/** Whether the two get no verdict at that percentile, however narrow the interval is. */
export function isInconclusive(pair: LatencyPair, percentile: number): boolean {
  const tooFewProcesses = pair.some((side) => runsAt(side, percentile).length < MIN_PROCESSES);
  const distorted = pair.some((side) => isDistorted(side, percentile));
  const bothTooShort = pair.every((side) => isTooShort(side, percentile));
  return tooFewProcesses || distorted || bothTooShort;
}

/**
 * The speed-up is the ratio of the two percentiles over all processes. Values from one process are not independent,
 * so the interval comes from one ratio for each pair of processes that took turns: Student's interval over their
 * logarithms. It reaches as far from the speed-up as from the ratios' mean, so it widens where those two disagree.
 *
 * Undefined if either has too few values, or if a speed-up would mislead.
 */
export function compareTail(
  baseline: AnnotatedLatency,
  variant: AnnotatedLatency,
  percentile: number,
  thresholds: Thresholds,
): Tail | undefined {
  const pair: LatencyPair = [baseline, variant];
  if (pair.some(isUnusable) || checksumsDiffer(baseline, variant)) return undefined;
  const variantRuns = runsAt(variant, percentile);
  const logRatios = runsAt(baseline, percentile)
    .slice(0, variantRuns.length)
    .map((ns, run) => Math.log(ns / (variantRuns[run] as number)));
  if (logRatios.length === 0) return undefined;

  const subject = { baseline: baseline.latency.name, variant: variant.latency.name, percentile };
  if (logRatios.length === 1) return { ...subject, ...withoutSpeedup("unclear") };

  // A coarse clock can give a time of zero.
  const overallNs = ({ latency }: AnnotatedLatency): number => Math.max(1, nsAt(latency, percentile) ?? 1);
  const value = overallNs(baseline) / overallNs(variant);
  const logMean = meanInterval(logRatios);
  const meanRatio = Math.exp(logMean.value);
  const factor = Math.exp(logMean.high - logMean.value);
  const low = Math.min(value, meanRatio) / factor;
  const high = Math.max(value, meanRatio) * factor;
  const reliable = !isInconclusive(pair, percentile);
  return { ...subject, ...judgeSpeedup({ value, low, high }, thresholds, reliable) };
}

/** Pairs each latency with the one of the preferred family, or else the first, among those with its arguments. */
export function pairsAtEqualArguments(latencies: readonly AnnotatedLatency[], family?: string): LatencyPair[] {
  const pairs: LatencyPair[] = [];
  for (const variant of latencies) {
    const peers = latencies.filter(({ args, row }) => args === variant.args && !row?.error);
    const baseline = baselineAmong(peers, family);
    if (baseline && baseline !== variant) pairs.push([baseline, variant]);
  }
  return pairs;
}

/** Compares each pair at each percentile for which it has enough values. */
export function tailsOf(
  pairs: readonly LatencyPair[],
  thresholds: Thresholds,
  percentiles: readonly number[] = TAIL_PERCENTILES,
): Tail[] {
  return pairs.flatMap(([baseline, variant]) =>
    percentiles.flatMap((percentile) => compareTail(baseline, variant, percentile, thresholds) ?? []),
  );
}

/** Needs only what a result holds, so the baseline can be chosen again after the run. */
export function tailsAtEqualArguments(result: WithLatencies, thresholds: Thresholds, family?: string): Tail[] {
  return tailsOf(pairsAtEqualArguments(annotatedLatencies(result), family), thresholds);
}
