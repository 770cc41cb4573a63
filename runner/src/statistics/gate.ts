// Decides whether a change may pass, from an old build and a new one that took turns.
import type { BenchResult, Comparison, Outcome } from "../protocol/results";
import { tailSentence } from "../protocol/tailWording";
import { formatCount, verdictSentence } from "../protocol/wording";
import { combine, labelOf, latencyPairs } from "./builds";
import { isDoubtful } from "./comparisons";
import { valuesNeededFor } from "./latency";
import { compareTail, isInconclusive } from "./tails";

/** A comparison of the old with the new, as the gate sees it. */
interface Change extends Pick<Comparison, "variant" | "low" | "high" | "verdict"> {
  sentence: string;
  /** Whether the run is too poor to rule out a loss, whatever the interval. */
  doubtful: boolean;
}

/** Leaves out comparisons within one build: a file's benchmarks need not compute the same thing as each other. */
function oldAgainstNew({ benchmarks, comparisons }: BenchResult): Comparison[] {
  const buildOf = (name: string): string | undefined =>
    labelOf(benchmarks.find((row) => row.name === name)?.family ?? "");
  return comparisons.filter(({ baseline, variant }) => buildOf(baseline) !== buildOf(variant));
}

/** What fails a change whatever its speed. */
function faultIn(result: BenchResult): Outcome | undefined {
  const broken = result.benchmarks.find(({ error }) => error !== null);
  if (broken) return { status: "crashed", message: `${broken.name} failed: ${broken.error}` };
  const differing = oldAgainstNew(result).find(({ verdict }) => verdict === "different-results");
  return differing && { status: "rejected", message: verdictSentence(differing) };
}

/** Only a sure loss fails, so that noise does not: the whole interval must be beyond `percent`, and beyond the margin. */
function judge(changes: Change[], { method }: BenchResult, percent: number, where: string): Outcome {
  const allowed = Math.max(percent, Math.round(100 * (method?.margin ?? 0)));
  const floor = 1 / (1 + allowed / 100);
  const limit = `more than ${allowed}% slower${where}`;
  const lost = changes.filter(({ verdict, high }) => verdict === "slower" && high !== null && high < floor);
  if (lost.length > 0) {
    const sentences = lost.map(({ sentence }) => sentence);
    return { status: "rejected", cause: "slower", message: [`The change is ${limit}.`, ...sentences].join(" ") };
  }
  const open = changes.filter(({ low, doubtful }) => doubtful || low === null || low < floor);
  if (open.length === 0) return { status: "ok", message: `Nothing is ${limit}.` };
  const names = open.map(({ variant }) => variant).join(", ");
  return { status: "ok", message: `Nothing is surely ${limit}, but this run cannot rule it out for ${names}.` };
}

/** Gates on the mean times, from the combined result of the old build and the new. */
export function gate(result: BenchResult, percent: number): Outcome {
  const fault = faultIn(result);
  if (fault) return fault;
  const doubtful = result.benchmarks.filter(isDoubtful);
  const changes = oldAgainstNew(result).map((comparison): Change => ({
    ...comparison,
    sentence: verdictSentence(comparison),
    doubtful: doubtful.some(({ name }) => name === comparison.variant || name === comparison.baseline),
  }));
  if (changes.length > 0) return judge(changes, result, percent, "");
  const advice = result.latencies.length > 0 ? " To gate on their latencies, add --percentile 99." : "";
  const message = `The two files have no benchmark in common, so nothing was compared.${advice}`;
  return { status: "no-benchmarks", message };
}

/** Gates on one percentile of every latency that both builds have. The old build comes first. */
export function gateOnPercentile(builds: readonly BenchResult[], percent: number, percentile: number): Outcome {
  const result = combine(builds);
  const fault = faultIn(result);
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
    const tail = compareTail(...pair, percentile, thresholds);
    const doubtful = isInconclusive(pair, percentile);
    if (tail) return { ...tail, sentence: tailSentence(tail), doubtful };
    return { variant: pair[1].latency.name, low: null, high: null, verdict: "unclear", sentence: "", doubtful };
  });
  const outcome = judge(changes, result, percent, ` at p${percentile}`);
  const needed = valuesNeededFor(percentile);
  const sparse = pairs.flat().find(({ latency }) => latency.count < needed)?.latency;
  if (outcome.status !== "ok" || !sparse) return outcome;
  const message =
    `There are too few values to judge p${percentile}: it needs ${formatCount(needed)}, and ${sparse.name} has ` +
    `${formatCount(sparse.count)}. Choose a lower percentile, or time more operations.`;
  return { status: "rejected", message };
}
