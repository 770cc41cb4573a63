// Checks what a lesson claims against a run.
//
// Each `refute` function returns the reason why the run does not show the claim, or undefined if it does.
// Each `allows` function asks less: only that the run does not contradict the claim.
import type { LatencyClaim, ProfileClaim, SanitizerClaim, TailClaim, TimeClaim } from "../protocol/experiments";
import type { SourceFile } from "../protocol/jobs";
import type { Profile } from "../protocol/profiles";
import type { Percentile } from "../protocol/reports";
import type { Benchmark, BenchResult, Comparison, Outcome, Tail } from "../protocol/results";
import { formatTime } from "../protocol/wording/numbers";
import { comparisonOf, isUnreliable } from "./comparisons";
import {
  checksumsDiffer,
  compareTail,
  isDistorted,
  isInconclusive,
  type LatencyPair,
  annotatedLatencies,
  warningsOf,
} from "./tails";
import { overlapsClaim, supportsClaim } from "./verdicts";
import { verdictClause } from "./verdictSentences";

type RunWithTimes = Pick<BenchResult, "benchmarks" | "comparisons" | "method">;
type RunWithLatencies = Pick<BenchResult, "latencies">;
type RunWithTails = RunWithTimes & Pick<BenchResult, "latencies" | "tails" | "clockNs">;

function comparedRows({ benchmarks }: RunWithTimes, { variant, baseline }: Comparison): Benchmark[] {
  return benchmarks.filter(({ name }) => name === variant || name === baseline);
}

function findOptimisedAway(rows: readonly (Benchmark | undefined)[]): Benchmark | undefined {
  return rows.find((row) => row?.warnings.includes("optimised-away"));
}

export function refuteTime(claim: TimeClaim, run: RunWithTimes): string | undefined {
  const { variant, than } = claim;
  const comparison = comparisonOf(run, variant, than);
  if (!comparison) return `the run compares no ${variant} with ${than ?? "a baseline"}`;
  const rows = comparedRows(run, comparison);
  const removed = findOptimisedAway(rows);
  if (removed) return `the compiler seems to have removed the work of ${removed.name}`;
  const unreliable = rows.find(isUnreliable);
  if (unreliable) return `the run is no evidence (${unreliable.warnings.join(", ")})`;
  return supportsClaim(comparison, claim) ? undefined : verdictClause(comparison, "the measurement");
}

/** True if the run is too poor to judge by, or a part of its interval agrees with the claim. */
export function allowsTime(claim: TimeClaim, run: RunWithTimes): boolean {
  const comparison = comparisonOf(run, claim.variant, claim.than);
  if (!comparison || !run.method || comparison.verdict === "different-results") return false;
  const rows = comparedRows(run, comparison);
  if (findOptimisedAway(rows)) return false;
  return rows.some(isUnreliable) || overlapsClaim(comparison, claim, run.method);
}

/** The two latencies that the claim is about. Without `than`, the baseline is the one that the run itself used. */
function claimedPair(claim: TailClaim, run: RunWithTails): LatencyPair | undefined {
  const comparisons = [...(run.tails ?? []), ...run.comparisons];
  const baselineName = claim.than ?? comparisons.find(({ variant }) => variant === claim.variant)?.baseline;
  const latencies = annotatedLatencies(run);
  const baseline = latencies.find(({ latency }) => latency.name === baselineName);
  const variant = latencies.find(({ latency }) => latency.name === claim.variant);
  if (!baseline || !variant) return undefined;
  return [baseline, variant];
}

function claimedTail({ percentile }: TailClaim, pair: LatencyPair, { method }: RunWithTimes): Tail | undefined {
  return method ? compareTail(...pair, percentile, method) : undefined;
}

export function refuteTail(claim: TailClaim, run: RunWithTails): string | undefined {
  const { variant, than, percentile } = claim;
  const pair = claimedPair(claim, run);
  if (!pair) return `the run compares no tail of ${variant} with ${than ?? "a baseline"}`;
  if (checksumsDiffer(...pair)) return `${variant} and ${pair[0].latency.name} have different checksums`;
  const removed = findOptimisedAway(pair.map(({ row }) => row));
  if (removed) return `the compiler seems to have removed the work of ${removed.name}`;
  const distorted = pair.find((side) => isDistorted(side, percentile));
  if (distorted) return `the run is no evidence (${warningsOf(distorted).join(", ")})`;
  const tail = claimedTail(claim, pair, run);
  if (!tail) return `there are too few values for a verdict at p${percentile}`;
  // The clock, or too few processes, can leave an interval narrow and yet no evidence of sameness.
  if (isInconclusive(pair, percentile)) return `the measurement cannot tell the two apart at p${percentile}`;
  return supportsClaim(tail, claim) ? undefined : `at p${percentile}, ${verdictClause(tail, "the measurement")}`;
}

/** As `allowsTime`, for the verdict at a percentile. */
export function allowsTail(claim: TailClaim, run: RunWithTails): boolean {
  const pair = claimedPair(claim, run);
  if (!pair || !run.method || checksumsDiffer(...pair)) return false;
  if (findOptimisedAway(pair.map(({ row }) => row))) return false;
  const tail = claimedTail(claim, pair, run);
  if (!tail || isInconclusive(pair, claim.percentile)) return true;
  return overlapsClaim(tail, claim, run.method);
}

function findPercentile({ latencies }: RunWithLatencies, name: string, percentile: number): Percentile | undefined {
  const latency = latencies.find((candidate) => candidate.name === name);
  return latency?.percentiles.find((candidate) => candidate.percentile === percentile);
}

function coreWarningsOf({ of, exceeds }: LatencyClaim, { latencies }: RunWithLatencies): string[] {
  const pair = latencies.filter(({ name }) => name === of || name === exceeds);
  return [...new Set(pair.flatMap(({ warnings = [] }) => warnings))];
}

/** True if the claim holds in some runs of the program, or the program lacked the cores to tell. */
export function allowsLatency(claim: LatencyClaim, run: RunWithLatencies): boolean {
  if (coreWarningsOf(claim, run).length > 0) return true;
  const higher = findPercentile(run, claim.of, claim.percentile);
  const lower = findPercentile(run, claim.exceeds, claim.percentile);
  if (!higher || !lower) return false;
  return higher.high >= claim.by * lower.low;
}

/** The one percentile must be that far above the other in every run of the program. */
export function refuteLatency(claim: LatencyClaim, run: RunWithLatencies): string | undefined {
  const { of, percentile, exceeds, by } = claim;
  const higher = findPercentile(run, of, percentile);
  const lower = findPercentile(run, exceeds, percentile);
  if (!higher) return `the run has no p${percentile} of ${of}`;
  if (!lower) return `the run has no p${percentile} of ${exceeds}`;
  const warnings = coreWarningsOf(claim, run);
  if (warnings.length > 0) return `the run is no evidence (${warnings.join(", ")})`;
  if (higher.low >= by * lower.high) return undefined;
  return `p${percentile} was as low as ${formatTime(higher.low)} for ${of}, and up to ${formatTime(lower.high)} for ${exceeds}`;
}

/** Every variant must have its baseline's checksum. */
export function refuteSameResults({ benchmarks, comparisons }: RunWithTimes): string | undefined {
  const failed = benchmarks.find(({ error }) => error !== null);
  if (failed) return `${failed.name} failed: ${failed.error}`;
  const unchecked = benchmarks.find(({ checksum }) => checksum === null);
  if (unchecked) return `${unchecked.name} reports no checksum`;
  if (comparisons.length === 0) return "no two benchmarks have the same arguments";
  const differing = comparisons.find(({ verdict }) => verdict === "different-results");
  if (differing) return `${differing.variant} and ${differing.baseline} have different checksums`;
  return undefined;
}

/** The line that contains the claim's text must have that share of the time, over the whole of its interval. */
export function refuteProfile(claim: ProfileClaim, profile: Profile, files: readonly SourceFile[]): string | undefined {
  const sourceLine = (file: string, line: number): string | undefined =>
    files.find(({ name }) => name === file)?.content.split("\n")[line - 1];
  const share = profile.lines.find(({ file, line }) => sourceLine(file, line)?.includes(claim.line))?.own;
  if (share && 100 * share.low >= claim.atLeast) return undefined;
  return `that line had ${share?.samples ?? 0} of ${profile.samples} samples`;
}

/** The sanitizer's report must contain the text that the claim quotes. With none quoted, it must find nothing. */
export function refuteSanitizer({ finds }: SanitizerClaim, { status, cause, message }: Outcome): string | undefined {
  if (status === "ok") return finds === undefined ? undefined : "the sanitizer found nothing";
  if (finds !== undefined && cause === "sanitizer" && message.includes(finds)) return undefined;
  return message.replace(/\.$/, "");
}
