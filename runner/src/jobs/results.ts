import type { Build } from "../languages/language";
import type { MeasuredBuild } from "../measuring/runOptions";
import { crashed } from "../languages/crashes";
import { Failure, messageOf } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import type { AsmResult, BenchResult, BuildOutcome } from "../protocol/results";
import { combine } from "../statistics/builds";
import { compareAtEqualArguments } from "../statistics/comparisons";
import { nothingComparedNote, tooShortNote } from "../statistics/notes";
import { rowsOf } from "../statistics/summary";
import { familiesOf, tailsAtEqualArguments } from "../statistics/tails";
import { MACHINE } from "./machine";
import type { MeasurementTask, Task } from "./task";

const ADVICE_ON_TIME = "All of a job's builds share its time limit, so use fewer builds, benchmarks or arguments.";

export function buildOutcome(build: Build | undefined): BuildOutcome {
  return {
    status: "ok",
    message: "",
    diagnostics: [],
    toolchain: build ? { id: build.toolchain.id, version: build.toolchain.version } : null,
    flags: build?.flags.join(" ") ?? "",
    machine: MACHINE,
    output: "",
  };
}

/** Anything that is not a `Failure` is the runner's own trouble, such as its disk being full. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const { code = "" } = (error ?? {}) as { code?: string };
  if (!["ENOSPC", "EDQUOT"].includes(code)) return new Failure("unavailable", `The runner failed: ${messageOf(error)}`);
  const message = "The runner's disk is full. Ask its operator to make room, then try again.";
  return new Failure("unavailable", message, { cause: "disk-full" });
}

export function failedBuild(kind: Task["kind"], error: unknown, build?: Build): BenchResult | AsmResult {
  const { outcome, evidence } = asFailure(error);
  const { diagnostics = [], output = "" } = evidence;
  const nothing = {
    benchmarks: [],
    comparisons: [],
    crossovers: [],
    latencies: [],
    tails: [],
    plots: [],
    notes: [],
    method: null,
  };
  const empty = kind === "asm" ? { functions: [] } : { ...nothing, label: build?.label ?? "" };
  return { ...buildOutcome(build), ...outcome, diagnostics, output, ...empty };
}

export function failedJob({ kind, builds }: Task, error: unknown): JobResult {
  return jobResult(builds.map((build) => failedBuild(kind, error, build)));
}

function notesOn(task: MeasurementTask, result: BenchResult): string[] {
  const notes: (string | undefined)[] = [];
  const families = familiesOf(result);
  if (families.length > 0 && task.baseline !== undefined && !families.includes(task.baseline)) {
    notes.push(`No benchmark is called ${task.baseline}, so the first is the baseline.`);
  }
  if (task.timed && task.builds.length === 1) notes.push(nothingComparedNote(result, task.kind === "program"));
  notes.push(tooShortNote(result));
  return notes.filter((note) => note !== undefined);
}

export function benchResult(
  task: MeasurementTask,
  build: Build,
  { observations, ...found }: MeasuredBuild,
  passes: number,
): BenchResult {
  const { margin, band } = task.language.plan;
  const rows = rowsOf(observations).map((row) => (task.kind === "program" ? { ...row, selfTimed: true } : row));
  const compared = compareAtEqualArguments(rows, { margin, band }, task.baseline);
  const method = task.timed ? { processes: passes, margin, band } : null;
  const tails = method ? tailsAtEqualArguments({ ...compared, ...found }, method, task.baseline) : [];
  const result = { ...buildOutcome(build), label: build.label, ...compared, ...found, tails, method };
  result.notes.push(...notesOn(task, result));
  const { benchmarks, output } = result;
  const [first] = benchmarks;
  const outOfTime = observations.filter((each) => each.outOfTime).length;
  if (first && outOfTime === benchmarks.length) {
    const message = `There was no time left for any of its benchmarks. ${ADVICE_ON_TIME}`;
    return { ...result, status: "time-limit", message };
  }
  if (outOfTime > 0) result.notes.push(`There was not time for all ${benchmarks.length} benchmarks. ${ADVICE_ON_TIME}`);
  if (!first || benchmarks.some(({ error }) => error === null)) return result;
  const message = `No benchmark could be measured. ${first.name} failed: ${first.error?.replace(/\.?$/, ".")}`;
  return { ...result, ...crashed(message, output, `${message}\n${output}`).outcome };
}

export function jobResult(builds: (BenchResult | AsmResult)[]): JobResult {
  const measured = builds.filter((build) => "benchmarks" in build);
  const combined = measured.length > 1 ? combine(measured) : undefined;
  const { status = "ok", message = "", cause } = combined ?? builds.find((build) => build.status !== "ok") ?? {};
  return { status, message, ...(cause && { cause }), builds, ...(combined && { combined }) };
}
