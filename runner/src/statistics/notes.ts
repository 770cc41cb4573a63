// Writes the notes that follow from a build's figures, as opposed to those about how it was run.
import type { BenchResult } from "../protocol/results";
import { tooShortSentence } from "../protocol/wording/tails";
import { NOTHING_COMPARED } from "../protocol/wording/benchmarks";
import { isTooShort, pairsAtEqualArguments, annotatedLatencies } from "./tails";

/** Names the benchmarks whose usual operation is quicker than reading the clock. */
export function tooShortNote(result: BenchResult): string | undefined {
  const short = annotatedLatencies(result).filter((annotated) => isTooShort(annotated, 50));
  return short.length > 0 ? tooShortSentence(short.map(({ latency }) => latency.name)) : undefined;
}

/** Says why a job of one build compared nothing, and how to get a comparison. */
export function nothingComparedNote(result: BenchResult, isProgram: boolean): string | undefined {
  const { benchmarks, comparisons } = result;
  const latencies = annotatedLatencies(result);
  if (comparisons.length > 0 || pairsAtEqualArguments(latencies).length > 0) return undefined;
  // A benchmark that failed has its own message, which explains the lack of a comparison.
  if (benchmarks.some(({ error }) => error !== null)) return undefined;
  const measured = [...benchmarks.filter(({ ns }) => ns !== null), ...latencies];
  if (measured.length === 0) return undefined;
  const families = new Set(measured.map(({ family }) => family));
  const argumentLists = new Set(measured.map(({ args }) => args));
  if (families.size > 1 && argumentLists.size > 1) return NOTHING_COMPARED.noArgumentsInCommon;
  return isProgram ? NOTHING_COMPARED.oneName : NOTHING_COMPARED.oneBenchmark;
}
