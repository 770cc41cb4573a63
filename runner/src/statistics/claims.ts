import type { LatencyClaim, ProfileClaim, SanitizerClaim, TailClaim, TimeClaim } from "../protocol/experiments";
import type { SourceFile } from "../protocol/jobs";
import type { Profile } from "../protocol/profiles";
import type { Benchmark, BenchResult, Comparison, Outcome, Tail } from "../protocol/results";
import { formatTime, verdictSentence } from "../protocol/wording";
import { comparisonOf, isDoubtful } from "./comparisons";
import {
  compareTail,
  computeDifferently,
  isInconclusive,
  isDistorted,
  timedIn,
  type TimedPair,
  warningsOf,
} from "./tails";
import type { Thresholds } from "./verdicts";

type MeasuredJob = Pick<BenchResult, "benchmarks" | "comparisons" | "method">;
type MeasuredTails = MeasuredJob & Pick<BenchResult, "latencies" | "tails" | "clockNs">;

function rowsIn({ benchmarks }: MeasuredJob, { variant, baseline }: Comparison): Benchmark[] {
  return benchmarks.filter(({ name }) => name === variant || name === baseline);
}

function doubtfulIn(run: MeasuredJob, comparison: Comparison): Benchmark | undefined {
  return rowsIn(run, comparison).find(isDoubtful);
}

function removedAmong(rows: readonly (Benchmark | undefined)[]): Benchmark | undefined {
  return rows.find((row) => row?.warnings.includes("optimised-away"));
}

/** Whether the whole interval supports the claim. */
function supports({ low, high, verdict }: Comparison, { is, by }: TimeClaim): boolean {
  if (by === undefined || low === null || high === null) return verdict === is;
  if (is === "same") return low >= 1 / by && high <= by;
  return verdict === is && (is === "faster" ? low >= by : high <= 1 / by);
}

/** Whether a part of the interval agrees with the claim. */
function overlaps({ low, high }: Comparison, { is, by }: TimeClaim, { band, margin }: Thresholds): boolean {
  if (low === null || high === null) return true;
  const factor = by ?? 1 + (is === "same" ? band : margin);
  return { faster: high >= factor, slower: low <= 1 / factor, same: high >= 1 / factor && low <= factor }[is];
}

function asClause(comparison: Comparison): string {
  return verdictSentence(comparison)
    .slice(0, -1)
    .replace(/^This run/, "the measurement");
}

/** Why the run does not show the claim, or undefined when the whole interval supports it. */
export function refuteTime(claim: TimeClaim, run: MeasuredJob): string | undefined {
  const { variant, than } = claim;
  const comparison = comparisonOf(run, variant, than);
  if (!comparison) return `the run compares no ${variant} with ${than ?? "a baseline"}`;
  const removed = removedAmong(rowsIn(run, comparison));
  if (removed) return `the compiler seems to have removed the work of ${removed.name}`;
  const doubtful = doubtfulIn(run, comparison);
  if (doubtful) return `the run is no evidence (${doubtful.warnings.join(", ")})`;
  return supports(comparison, claim) ? undefined : asClause(comparison);
}

/** Whether the run leaves room for the claim: it is too poor to judge by, or a part of its interval agrees. */
export function allowsTime(claim: TimeClaim, run: MeasuredJob): boolean {
  const comparison = comparisonOf(run, claim.variant, claim.than);
  if (!comparison || !run.method || comparison.verdict === "different-results") return false;
  if (removedAmong(rowsIn(run, comparison))) return false;
  return doubtfulIn(run, comparison) !== undefined || overlaps(comparison, claim, run.method);
}

function latenciesOf({ variant, than }: TailClaim, run: MeasuredTails): TimedPair | undefined {
  const compared = [...(run.tails ?? []), ...run.comparisons].find((each) => each.variant === variant);
  const all = timedIn(run);
  const baseline = all.find(({ latency }) => latency.name === (than ?? compared?.baseline));
  const own = all.find(({ latency }) => latency.name === variant);
  return baseline && own && [baseline, own];
}

function tailOf({ percentile }: TailClaim, pair: TimedPair, { method }: MeasuredJob): Tail | undefined {
  return method ? compareTail(...pair, percentile, method) : undefined;
}

/** As `refuteTime`, for the verdict at a percentile. */
export function refuteTail(claim: TailClaim, run: MeasuredTails): string | undefined {
  const { variant, than, percentile } = claim;
  const pair = latenciesOf(claim, run);
  if (!pair) return `the run compares no tail of ${variant} with ${than ?? "a baseline"}`;
  if (computeDifferently(...pair)) return `${variant} and ${pair[0].latency.name} have different checksums`;
  const removed = removedAmong(pair.map(({ row }) => row));
  if (removed) return `the compiler seems to have removed the work of ${removed.name}`;
  const doubtful = pair.find((each) => isDistorted(each, percentile));
  if (doubtful) return `the run is no evidence (${warningsOf(doubtful).join(", ")})`;
  const tail = tailOf(claim, pair, run);
  if (!tail) return `there are too few values for a verdict at p${percentile}`;
  // The clock, or too few processes, can leave an interval narrow and yet no evidence of sameness.
  if (isInconclusive(pair, percentile)) return `the measurement cannot tell the two apart at p${percentile}`;
  return supports(tail, claim) ? undefined : `at p${percentile}, ${asClause(tail)}`;
}

/** As `allowsTime`, for the verdict at a percentile. */
export function allowsTail(claim: TailClaim, run: MeasuredTails): boolean {
  const pair = latenciesOf(claim, run);
  if (!pair || !run.method || computeDifferently(...pair) || removedAmong(pair.map(({ row }) => row))) return false;
  const tail = tailOf(claim, pair, run);
  return !tail || isInconclusive(pair, claim.percentile) || overlaps(tail, claim, run.method);
}

function percentilesOf(
  { of, percentile, exceeds }: LatencyClaim,
  { latencies }: Pick<BenchResult, "latencies">,
): ({ low: number; high: number } | undefined)[] {
  return [of, exceeds].map((name) =>
    latencies.find((each) => each.name === name)?.percentiles.find((each) => each.percentile === percentile),
  );
}

function coreWarningsOf({ of, exceeds }: LatencyClaim, { latencies }: Pick<BenchResult, "latencies">): string[] {
  const pair = latencies.filter(({ name }) => name === of || name === exceeds);
  return [...new Set(pair.flatMap(({ warnings = [] }) => warnings))];
}

/** Whether the claim is true of some runs of the program, or the program lacked the cores to tell. */
export function allowsLatency(claim: LatencyClaim, run: Pick<BenchResult, "latencies">): boolean {
  if (coreWarningsOf(claim, run).length > 0) return true;
  const [higher, lower] = percentilesOf(claim, run);
  return higher !== undefined && lower !== undefined && higher.high >= claim.by * lower.low;
}

/** Why the run does not show the one percentile to be that far above the other, in every run of the program. */
export function refuteLatency(claim: LatencyClaim, run: Pick<BenchResult, "latencies">): string | undefined {
  const { of, percentile, exceeds, by } = claim;
  const [higher, lower] = percentilesOf(claim, run);
  if (!higher || !lower) return `the run has no p${percentile} of ${higher ? exceeds : of}`;
  const warnings = coreWarningsOf(claim, run);
  if (warnings.length > 0) return `the run is no evidence (${warnings.join(", ")})`;
  if (higher.low >= by * lower.high) return undefined;
  return `p${percentile} was as low as ${formatTime(higher.low)} for ${of}, and up to ${formatTime(lower.high)} for ${exceeds}`;
}

/** Why the run does not show that the variants compute the same thing, or undefined when it does. */
export function refuteSameResults({ benchmarks, comparisons }: MeasuredJob): string | undefined {
  const failed = benchmarks.find(({ error }) => error !== null);
  if (failed) return `${failed.name} failed: ${failed.error}`;
  const unchecked = benchmarks.find(({ checksum }) => checksum === null);
  if (unchecked) return `${unchecked.name} reports no checksum`;
  if (comparisons.length === 0) return "no two benchmarks have the same arguments";
  const differing = comparisons.find(({ verdict }) => verdict === "different-results");
  return differing && `${differing.variant} and ${differing.baseline} have different checksums`;
}

/** Why the profile does not put that much of the time on such a line, or undefined when its whole interval does. */
export function refuteProfile(
  { line: text, atLeast }: ProfileClaim,
  { lines, samples }: Profile,
  files: readonly SourceFile[],
): string | undefined {
  const sourceOf = (file: string): string[] => files.find(({ name }) => name === file)?.content.split("\n") ?? [];
  const own = lines.find(({ file, line }) => sourceOf(file)[line - 1]?.includes(text))?.own;
  if (own && 100 * own.low >= atLeast) return undefined;
  return `that line had ${own?.samples ?? 0} of ${samples} samples`;
}

export function refuteSanitizer({ finds }: SanitizerClaim, { status, cause, message }: Outcome): string | undefined {
  if (status === "ok") return finds === undefined ? undefined : "the sanitizer found nothing";
  return finds !== undefined && cause === "sanitizer" && message.includes(finds)
    ? undefined
    : message.replace(/\.$/, "");
}
