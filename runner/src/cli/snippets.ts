import { writeFile } from "node:fs/promises";
import { exportView } from "../charts/exports";
import { failedBuild, jobResult } from "../jobs/results";
import { Runner } from "../jobs/runner";
import { Failure, messageOf } from "../protocol/failure";
import type { JobRequest, JobResult } from "../protocol/jobs";
import { TAIL_PERCENTILES } from "../protocol/reports";
import type { AsmResult, BenchResult, Outcome } from "../protocol/results";
import { describeProgress } from "../protocol/wording/progress";
import { combine } from "../statistics/builds";
import { gate, gateOnPercentile } from "../statistics/gate";
import { describe } from "./descriptions";
import { namesOf, requestOf, type RequestOptions } from "./request";
import { finish, type JsonOption, showStatus, UsageError } from "./terminal";

export interface SnippetOptions extends RequestOptions, JsonOption {
  failIfSlower?: number;
  percentile?: number;
  csv?: string;
  svg?: string;
  view?: string;
}

async function perform(kind: JobRequest["kind"], paths: string[], options: SnippetOptions): Promise<JobResult> {
  const runner = new Runner();
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort()).once("SIGTERM", () => interrupt.abort());
  try {
    return await runner.complete(await requestOf(kind, paths, options, runner.limits), {
      signal: interrupt.signal,
      onProgress: (progress) => showStatus(describeProgress(progress)),
    });
  } catch (error) {
    if (error instanceof Failure) return jobResult([failedBuild(kind, error)]);
    throw error;
  } finally {
    showStatus("");
    await runner.close();
  }
}

/** Returns what went wrong, if anything did. The measurement is still worth printing. */
async function save(result: BenchResult, options: SnippetOptions): Promise<Outcome | undefined> {
  for (const format of ["csv", "svg"] as const) {
    const path = options[format];
    try {
      if (path !== undefined) await writeFile(path, exportView(result, format, options.view));
    } catch (error) {
      return { status: "rejected", message: `Could not write ${path}. ${messageOf(error)}` };
    }
  }
  return undefined;
}

function checkUsage({ failIfSlower, against, baseline, percentile }: SnippetOptions): void {
  if (percentile !== undefined && (failIfSlower === undefined || against === undefined))
    throw new UsageError("--percentile says what to gate on, so it needs --against OLD_FILE and --fail-if-slower N.");
  if (failIfSlower !== undefined && against === undefined)
    throw new UsageError("--fail-if-slower needs --against OLD_FILE.");
  if (against !== undefined && baseline !== undefined)
    throw new UsageError("With --against, the old file is the baseline.");
}

/** Several builds as one result, with the baseline and the further percentile that the options ask for. */
function combineAsAsked(builds: BenchResult[], { baseline, percentile }: SnippetOptions): BenchResult {
  const percentiles = new Set(TAIL_PERCENTILES);
  if (percentile !== undefined) percentiles.add(percentile);
  const ascending = [...percentiles].sort((a, b) => a - b);
  return combine(builds, baseline, ascending);
}

function gateAsAsked(result: BenchResult, builds: BenchResult[], options: SnippetOptions): Outcome | undefined {
  const { failIfSlower, percentile } = options;
  if (failIfSlower === undefined) return undefined;
  return percentile === undefined ? gate(result, failIfSlower) : gateOnPercentile(builds, failIfSlower, percentile);
}

export async function runSnippet(kind: JobRequest["kind"], paths: string[], options: SnippetOptions): Promise<void> {
  checkUsage(options);
  const { against, percentile } = options;
  const tail = kind === "bench" && percentile !== undefined ? true : options.tail;
  const { builds, combined } = await perform(kind, paths, { ...options, tail });
  const measured = builds.filter((build) => "benchmarks" in build);
  let result = combined ? { ...combineAsAsked(measured, options), builds } : (builds[0] as AsmResult | BenchResult);
  if ("benchmarks" in result && result.status === "ok") {
    const unsaved = await save(result, options);
    result = { ...result, ...gateAsAsked(result, measured, options), ...unsaved };
  }
  const shown = against !== undefined && builds[0]?.status !== "ok" ? [against, ...paths.slice(1)] : paths;
  const byName = new Map(namesOf(paths).map((name, at) => [name, shown[at] as string]));
  finish(result, result.status === "ok", options, describe(result, byName));
}
