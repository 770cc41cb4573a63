// Compares latencies at a percentile, with an interval and a verdict. See docs/tails.md.
import { type Latency, TAIL_PERCENTILES } from "../protocol/reports";
import type { Benchmark, BenchResult, Tail, Warning } from "../protocol/results";
import { baselineAmong, FEWEST_PROCESSES, resultsDiffer } from "./comparisons";
import { meanInterval, significant } from "./intervals";
import { nsAt } from "./latency";
import { type Thresholds, verdictOf } from "./verdicts";

export type WithLatencies = Pick<BenchResult, "benchmarks" | "latencies" | "clockNs">;

/** A latency, with what else is known of the code that it timed. */
export interface Timed {
  latency: Latency;
  family: string;
  args: string;
  /** A program need not report a time or a checksum under the name of its histogram. */
  row: Benchmark | undefined;
  clockNs: number | undefined;
}

export type TimedPair = [baseline: Timed, variant: Timed];

/** A result's latencies: those that have a row first, in the rows' order, so that both have the same baseline. */
export function timedIn({ benchmarks, latencies, clockNs }: WithLatencies): Timed[] {
  const all = latencies.map((latency): Timed => {
    const row = benchmarks.find(({ name }) => name === latency.name);
    const [family = "", ...args] = latency.name.split("/");
    return { latency, family: row?.family ?? family, args: row?.args ?? args.join("/"), row, clockNs };
  });
  const place = ({ row }: Timed): number => (row ? benchmarks.indexOf(row) : benchmarks.length);
  return all.sort((a, b) => place(a) - place(b));
}

/** Everything that can be a baseline. */
export function familiesOf(result: WithLatencies): string[] {
  return [...new Set([...result.benchmarks, ...timedIn(result)].map(({ family }) => family))];
}

export function warningsOf({ latency, row }: Timed): Warning[] {
  return [...new Set([...(latency.warnings ?? []), ...(row?.warnings ?? [])])];
}

/** Whether the operation took less time than reading the clock did, so that the value is mostly the clock's. */
export function isTooShort({ latency, clockNs }: Timed, percentile: number): boolean {
  return clockNs !== undefined && (nsAt(latency, percentile) ?? Infinity) < 2 * clockNs;
}

/** Whether the idle loop's pauses were too rare to touch that percentile. */
function isClearOfPauses({ latency }: Timed, percentile: number): boolean {
  const floor = latency.floor?.find((each) => each.percentile === percentile);
  return floor !== undefined && floor.ns <= (nsAt(latency, 50) ?? 0);
}

/**
 * Whether a warning rules out a verdict at that percentile. Benchmarks of one thread take turns finely enough to share
 * a busy machine fairly, so they lose only the percentiles that its pauses reach.
 */
export function isDistorted(timed: Timed, percentile: number): boolean {
  const warnings = warningsOf(timed);
  if (warnings.includes("too-few-cores") || warnings.includes("pause-overhead")) return true;
  if (!warnings.includes("noisy-machine")) return false;
  const tookFineTurns = timed.clockNs !== undefined && timed.row?.threads === 1;
  return !(tookFineTurns && isClearOfPauses(timed, percentile));
}

/** At different arguments, two benchmarks are not expected to have the same checksum. */
export function computeDifferently(baseline: Timed, variant: Timed): boolean {
  if (!baseline.row || !variant.row || baseline.args !== variant.args) return false;
  return resultsDiffer(baseline.row, variant.row);
}

function isUnusable({ row }: Timed): boolean {
  return row !== undefined && (row.error !== null || row.warnings.includes("optimised-away"));
}

function runsAt({ latency }: Timed, percentile: number): number[] {
  return latency.runs?.find((each) => each.percentile === percentile)?.ns ?? [];
}

/** Whether the two get no verdict at that percentile, however narrow the interval is. */
export function isInconclusive(pair: TimedPair, percentile: number): boolean {
  const tooFewProcesses = pair.some((each) => runsAt(each, percentile).length < FEWEST_PROCESSES);
  const distorted = pair.some((each) => isDistorted(each, percentile));
  return tooFewProcesses || distorted || pair.every((each) => isTooShort(each, percentile));
}

/**
 * The speed-up is the ratio of the two percentiles over all processes. Values from one process are not independent,
 * so the interval comes from one ratio for each pair of processes that took turns: Student's interval over their
 * logarithms. It reaches as far from the speed-up as from the ratios' mean, so it widens where those two disagree.
 *
 * Undefined if either has too few values, or if a speed-up would mislead.
 */
export function compareTail(
  baseline: Timed,
  variant: Timed,
  percentile: number,
  thresholds: Thresholds,
): Tail | undefined {
  const pair: TimedPair = [baseline, variant];
  if (pair.some(isUnusable) || computeDifferently(baseline, variant)) return undefined;
  const variantRuns = runsAt(variant, percentile);
  const logRatios = runsAt(baseline, percentile)
    .slice(0, variantRuns.length)
    .map((ns, run) => Math.log(ns / (variantRuns[run] as number)));
  if (logRatios.length === 0) return undefined;

  const subject = { baseline: baseline.latency.name, variant: variant.latency.name, percentile };
  if (logRatios.length === 1) return { ...subject, speedup: null, low: null, high: null, verdict: "unclear" };

  // A coarse clock can give a time of zero.
  const overall = ({ latency }: Timed): number => Math.max(1, nsAt(latency, percentile) ?? 1);
  const value = overall(baseline) / overall(variant);
  const between = meanInterval(logRatios);
  const reach = Math.exp(between.high - between.value);
  const low = Math.min(value, Math.exp(between.value)) / reach;
  const high = Math.max(value, Math.exp(between.value)) * reach;
  return {
    ...subject,
    speedup: significant(value),
    low: significant(low),
    high: significant(high),
    verdict: isInconclusive(pair, percentile) ? "unclear" : verdictOf({ value, low, high }, thresholds),
  };
}

/** Each latency with the one of the preferred family, or else the first, among those with its arguments. */
export function pairsAtEqualArguments(all: readonly Timed[], family?: string): TimedPair[] {
  return all.flatMap((variant): TimedPair[] => {
    const peers = all.filter(({ args, row }) => args === variant.args && !row?.error);
    const baseline = baselineAmong(peers, family);
    return baseline && baseline !== variant ? [[baseline, variant]] : [];
  });
}

export function tailsOf(
  pairs: readonly TimedPair[],
  thresholds: Thresholds,
  percentiles: readonly number[] = TAIL_PERCENTILES,
): Tail[] {
  return pairs.flatMap(([baseline, variant]) =>
    percentiles.flatMap((percentile) => compareTail(baseline, variant, percentile, thresholds) ?? []),
  );
}

/** Needs only what a result holds, so the baseline can be chosen again after the run. */
export function tailsAtEqualArguments(result: WithLatencies, thresholds: Thresholds, family?: string): Tail[] {
  return tailsOf(pairsAtEqualArguments(timedIn(result), family), thresholds);
}
