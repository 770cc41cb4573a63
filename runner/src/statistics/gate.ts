import type { BenchResult, Outcome } from "../protocol/results";
import { verdictSentence } from "../protocol/wording";
import { timeSliced } from "./comparisons";

/**
 * Whether a change may pass, from the combined result of the old build and the new. Only a sure loss fails it, so that
 * noise does not: the whole interval must be beyond `percent`, and beyond the method's margin.
 */
export function gate({ benchmarks, comparisons, method }: BenchResult, percent: number): Outcome {
  const broken = benchmarks.find(({ error }) => error !== null);
  if (broken) return { status: "crashed", message: `${broken.name} failed: ${broken.error}` };
  if (comparisons.length === 0) {
    return { status: "no-benchmarks", message: "The two files have no benchmark in common, so nothing was compared." };
  }
  const differing = comparisons.find(({ verdict }) => verdict === "different-results");
  if (differing) return { status: "rejected", message: verdictSentence(differing) };

  const allowed = Math.max(percent, Math.round(100 * (method?.margin ?? 0)));
  const floor = 1 / (1 + allowed / 100);
  const limit = `more than ${allowed}% slower`;
  const lost = comparisons.filter(({ verdict, high }) => verdict === "slower" && high !== null && high < floor);
  if (lost.length > 0) {
    const sentences = lost.map((comparison) => verdictSentence(comparison));
    return { status: "rejected", cause: "slower", message: [`The change is ${limit}.`, ...sentences].join(" ") };
  }
  const doubtful = new Set(benchmarks.filter((row) => timeSliced(row) || row.warnings.includes("few-rounds")));
  const open = comparisons
    .filter(({ variant, low }) => low === null || low < floor || [...doubtful].some(({ name }) => name === variant))
    .map(({ variant }) => variant);
  const message =
    open.length > 0
      ? `Nothing is surely ${limit}, but this run cannot rule it out for ${open.join(", ")}.`
      : `Nothing is ${limit}.`;
  return { status: "ok", message };
}
