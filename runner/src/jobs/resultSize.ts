// Holds a result to the limit on its size, on the worker, before it can burden the queue, the server or a browser.
import { listingTooLarge } from "../languages/listingTooLarge";
import { Failure } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import { formatBytes, type Limits } from "../protocol/limits";
import type { Benchmark, BenchResult } from "../protocol/results";
import { processTimeOf } from "../statistics/comparisons";
import { significant } from "../statistics/intervals";
import { failedJob } from "./results";
import type { Task } from "./task";

const MEANS_ONLY =
  "There were too many single times to send, so the spread shows the mean of each run. Every figure is from all of them.";

export const bytesOf = (value: object): number => Buffer.byteLength(JSON.stringify(value));

export function resultTooLarge({ kind }: Pick<Task, "kind">, { resultBytes }: Pick<Limits, "resultBytes">): Failure {
  if (kind === "asm") return listingTooLarge(resultBytes);
  const advice = "Report fewer points or shorter names, or compare fewer builds.";
  return new Failure("output-limit", `The result is over the limit of ${formatBytes(resultBytes)}. ${advice}`);
}

/** A comparison needs only each run's mean and count, so another baseline can still be chosen. */
function withMeans(row: Benchmark): Benchmark {
  const samples = row.samples.map((sample) => {
    const { ns, operations } = processTimeOf(sample);
    return { heat: sample.heat, ns: [significant(ns)], operations };
  });
  return { ...row, samples };
}

function withMeansOnly(result: BenchResult): BenchResult {
  return { ...result, benchmarks: result.benchmarks.map(withMeans), notes: [...result.notes, MEANS_ONLY] };
}

/** A program may only have reported too many single times, so its result is first tried with their means instead. */
export function withinSizeLimit(task: Task, result: JobResult, limits: Limits): JobResult {
  if (bytesOf(result) <= limits.resultBytes) return result;
  if (task.kind === "program") {
    const builds = result.builds.map((build) => ("benchmarks" in build ? withMeansOnly(build) : build));
    const smaller: JobResult = { ...result, builds };
    if (result.combined) smaller.combined = withMeansOnly(result.combined);
    if (bytesOf(smaller) <= limits.resultBytes) return smaller;
  }
  return failedJob(task, resultTooLarge(task, limits));
}
