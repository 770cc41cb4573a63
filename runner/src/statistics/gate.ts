// Decides whether a change may pass, from an old build and a new one that took turns.
import type { BenchResult, Comparison, Outcome } from "../protocol/results";
import { formatCount } from "../protocol/wording/numbers";
import { combine, latencyPairs } from "./builds";
import { isUnreliable } from "./comparisons";
import { valuesNeededFor } from "./latency";
import { buildLabelOf } from "./names";
import { compareTail, isInconclusive } from "./tails";
import { type Judgement, rulesOutLoss, verdictAtMargin, withoutSpeedup } from "./verdicts";
import { tailSentence, verdictSentence } from "./verdictSentences";

/** A comparison of the old build with the new, as the gate sees it. */
interface Change extends Judgement {
  variant: string;
  sentence: string;
  /** Whether the run is too poor to rule out a loss, whatever the interval. */
  unreliable: boolean;
}

/** Leaves out comparisons within one build: a file's benchmarks need not compute the same thing as each other. */
function comparisonsAcrossBuilds({ benchmarks, comparisons }: BenchResult): Comparison[] {
  const buildOf = (name: string): string | undefined =>
    buildLabelOf(benchmarks.find((row) => row.name === name)?.family ?? "");
  return comparisons.filter(({ baseline, variant }) => buildOf(baseline) !== buildOf(variant));
}

/** What fails a change whatever its speed. */
function findFault(result: BenchResult): Outcome | undefined {
  const broken = result.benchmarks.find(({ error }) => error !== null);
  if (broken) return { status: "crashed", message: `${broken.name} failed: ${broken.error}` };
  const differing = comparisonsAcrossBuilds(result).find(({ verdict }) => verdict === "different-results");
  if (differing) return { status: "rejected", message: verdictSentence(differing) };
  return undefined;
}

/**
 * Only a sure loss fails, so that noise does not: the whole interval must be beyond `percent`, and beyond the margin.
 * `where` is empty for the mean, or such as " at p99".
 */
function outcomeOf(changes: Change[], { method }: BenchResult, percent: number, where: string): Outcome {
  const allowedPercent = Math.max(percent, Math.round(100 * (method?.margin ?? 0)));
  const margin = allowedPercent / 100;
  const tooSlow = `more than ${allowedPercent}% slower${where}`;

  const losses = changes.filter(
    (change) => change.verdict === "slower" && verdictAtMargin(change, margin) === "slower",
  );
  if (losses.length > 0) {
    const sentences = losses.map(({ sentence }) => sentence).join(" ");
    return { status: "rejected", cause: "slower", message: `The change is ${tooSlow}. ${sentences}` };
  }

  const possibleLosses = changes.filter((change) => change.unreliable || !rulesOutLoss(change, margin));
  if (possibleLosses.length === 0) return { status: "ok", message: `Nothing is ${tooSlow}.` };
  const names = possibleLosses.map(({ variant }) => variant).join(", ");
  return { status: "ok", message: `Nothing is surely ${tooSlow}, but this run cannot rule it out for ${names}.` };
}

/** Gates on the mean times, from the combined result of the old build and the new. */
export function gate(result: BenchResult, percent: number): Outcome {
  const fault = findFault(result);
  if (fault) return fault;
  const unreliableRows = result.benchmarks.filter(isUnreliable);
  const changes = comparisonsAcrossBuilds(result).map((comparison): Change => ({
    ...comparison,
    sentence: verdictSentence(comparison),
    unreliable: unreliableRows.some(({ name }) => name === comparison.variant || name === comparison.baseline),
  }));
  if (changes.length > 0) return outcomeOf(changes, result, percent, "");
  const advice = result.latencies.length > 0 ? " To gate on their latencies, add --percentile 99." : "";
  const message = `The two files have no benchmark in common, so nothing was compared.${advice}`;
  return { status: "no-benchmarks", message };
}

/** Gates on one percentile of every latency that both builds have. The old build comes first. */
export function gateOnPercentile(builds: readonly BenchResult[], percent: number, percentile: number): Outcome {
  const result = combine(builds);
  const fault = findFault(result);
  if (fault) return fault;
  const pairs = latencyPairs(builds, 0);
  if (pairs.length === 0 || !result.method) {
    const message =
      `The two files have no latency in common, so there is no p${percentile} to compare. ` +
      "Give a benchmark, or a histogram that a program reports, the same name in both.";
    return { status: "no-benchmarks", message };
  }

  const thresholds = result.method;
  const changes = pairs.map((pair): Change => {
    const [baseline, variant] = pair;
    const tail = compareTail(baseline, variant, percentile, thresholds);
    const unreliable = isInconclusive(pair, percentile);
    if (tail) return { ...tail, sentence: tailSentence(tail), unreliable };
    return { variant: variant.latency.name, ...withoutSpeedup("unclear"), sentence: "", unreliable };
  });
  const outcome = outcomeOf(changes, result, percent, ` at p${percentile}`);
  if (outcome.status !== "ok") return outcome;

  const needed = valuesNeededFor(percentile);
  const sparse = pairs.flat().find(({ latency }) => latency.count < needed)?.latency;
  if (!sparse) return outcome;
  const message =
    `There are too few values to judge p${percentile}: it needs ${formatCount(needed)}, and ${sparse.name} has ` +
    `${formatCount(sparse.count)}. Choose a lower percentile, or time more operations.`;
  return { status: "rejected", message };
}
