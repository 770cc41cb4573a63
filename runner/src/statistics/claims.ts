import type { LatencyClaim, ProfileClaim, SanitizerClaim, TimeClaim } from "../protocol/experiments";
import type { SourceFile } from "../protocol/jobs";
import type { Profile } from "../protocol/profiles";
import type { Benchmark, BenchResult, Comparison, Outcome } from "../protocol/results";
import { formatTime, verdictSentence } from "../protocol/wording";
import { comparisonOf, timeSliced } from "./comparisons";

type Measured = Pick<BenchResult, "benchmarks" | "comparisons" | "method">;

function doubtfulIn({ benchmarks }: Measured, { variant, baseline }: Comparison): Benchmark | undefined {
  const pair = benchmarks.filter(({ name }) => name === variant || name === baseline);
  return pair.find((row) => timeSliced(row) || row.warnings.includes("few-rounds"));
}

/** Why the run does not show the claim, or undefined when the whole interval supports it. */
export function refuteTime({ variant, than, is, by }: TimeClaim, run: Measured): string | undefined {
  const comparison = comparisonOf(run, variant, than);
  if (!comparison) return `the run compares no ${variant} with ${than ?? "a baseline"}`;
  const doubtful = doubtfulIn(run, comparison);
  if (doubtful) return `the run is no evidence (${doubtful.warnings.join(", ")})`;
  const { low, high, verdict } = comparison;
  const holds =
    by === undefined || low === null || high === null
      ? verdict === is
      : {
          faster: verdict === "faster" && low >= by,
          slower: verdict === "slower" && high <= 1 / by,
          same: low >= 1 / by && high <= by,
        }[is];
  return holds
    ? undefined
    : verdictSentence(comparison)
        .slice(0, -1)
        .replace(/^This run/, "the measurement");
}

/** Whether the run leaves room for the claim: it is too poor to judge by, or a part of its interval agrees. */
export function allowsTime({ variant, than, is, by }: TimeClaim, run: Measured): boolean {
  const comparison = comparisonOf(run, variant, than);
  if (!comparison || !run.method || comparison.verdict === "different-results") return false;
  const { low, high } = comparison;
  if (low === null || high === null || doubtfulIn(run, comparison)) return true;
  const factor = by ?? 1 + (is === "same" ? run.method.band : run.method.margin);
  return { faster: high >= factor, slower: low <= 1 / factor, same: high >= 1 / factor && low <= factor }[is];
}

function percentilesOf(
  { of, percentile, exceeds }: LatencyClaim,
  { latencies }: Pick<BenchResult, "latencies">,
): ({ low: number; high: number } | undefined)[] {
  return [of, exceeds].map((name) =>
    latencies.find((each) => each.name === name)?.percentiles.find((each) => each.percentile === percentile),
  );
}

/** Whether the claim is true of some runs of the program. */
export function allowsLatency(claim: LatencyClaim, run: Pick<BenchResult, "latencies">): boolean {
  const [higher, lower] = percentilesOf(claim, run);
  return higher !== undefined && lower !== undefined && higher.high >= claim.by * lower.low;
}

/** Why the run does not show the one percentile to be that far above the other, in every run of the program. */
export function refuteLatency(claim: LatencyClaim, run: Pick<BenchResult, "latencies">): string | undefined {
  const { of, percentile, exceeds, by } = claim;
  const [higher, lower] = percentilesOf(claim, run);
  if (!higher || !lower) return `the run has no p${percentile} of ${higher ? exceeds : of}`;
  if (higher.low >= by * lower.high) return undefined;
  return `p${percentile} was as low as ${formatTime(higher.low)} for ${of}, and up to ${formatTime(lower.high)} for ${exceeds}`;
}

/** Why the run does not show that the variants compute the same thing, or undefined when it does. */
export function refuteSameResults({ benchmarks, comparisons }: Measured): string | undefined {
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
