// Does a job that grades an attempt at a challenge: compiles the attempt and the original, then runs them in turns.
import { randomUUID } from "node:crypto";
import { AttemptGrader } from "../grading/attemptGrader";
import type { Build, Executable, JobContext } from "../languages/language";
import type { GradingRules } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import { type Grading, tooBusyToTell, ungraded } from "../protocol/grades";
import type { JobResult } from "../protocol/jobs";
import { unmetNeeds } from "../protocol/needs";
import type { Cores } from "./cores";
import { CPU_FEATURES, MACHINE } from "./machine";
import { withMachineLock } from "./machineLock";
import { asFailure } from "./results";
import type { GradingTask } from "./task";
import { progressSender, type Update, WAITING_FOR_MACHINE } from "./updates";

/** The original builds in far less than this share of the time limit, on a machine that is not overloaded. */
const ORIGINAL_SHARE_OF_LIMIT = 0.25;

/** Says what the challenge needs that this machine, measuring on so many cores, lacks. Undefined if nothing. */
export function whyNotGradable(rules: GradingRules, measuringCores: number): string | undefined {
  const needed = { cores: rules.cores, features: rules.features, libraries: [] };
  const present = { cores: measuringCores, features: CPU_FEATURES, libraries: [] };
  const lacking = unmetNeeds(needed, present);
  if (lacking.length === 0) return undefined;
  return `This challenge needs ${lacking.join(", ")}, which the runner's machine lacks.`;
}

function isTimeLimit(error: unknown): boolean {
  return error instanceof Failure && error.status === "time-limit";
}

function machineTooBusy(): Failure {
  return new Failure("unavailable", "The machine is too busy to compile in time.", { cause: "disturbed" });
}

/** The same build, with a comment that keeps it from being found in the cache. */
function uncached(build: Build): Build {
  const [first, ...others] = build.files;
  return { ...build, files: [{ ...first, content: `${first.content}\n// ${randomUUID()}\n` }, ...others] };
}

async function compile(context: JobContext, cores: Cores, task: GradingTask, build: Build): Promise<Executable> {
  context.home.require(build.toolchain);
  return cores.compile(context.signal, () => task.language.compile(context, build, "program"));
}

/** Compiling the original afresh shows whether an attempt was slow to compile, or the machine was. */
async function compilesQuickly(
  context: JobContext,
  cores: Cores,
  task: GradingTask,
  original: Build,
): Promise<boolean> {
  const compileSeconds = ORIGINAL_SHARE_OF_LIMIT * context.limits.compileSeconds;
  try {
    await compile({ ...context, limits: { ...context.limits, compileSeconds } }, cores, task, uncached(original));
    return true;
  } catch {
    return false;
  }
}

/** Throws the attempt's own failure only if that is the attempt's fault. */
async function compileBoth(
  context: JobContext,
  cores: Cores,
  task: GradingTask,
): Promise<[original: Executable, attempt: Executable]> {
  const [originalBuild, attemptBuild] = task.builds as [Build, Build];
  const [original, attempt] = await Promise.allSettled([
    compile(context, cores, task, originalBuild),
    compile(context, cores, task, attemptBuild),
  ]);
  if (original.status === "rejected") {
    context.signal.throwIfAborted();
    if (isTimeLimit(original.reason)) throw machineTooBusy();
    const { message, evidence } = asFailure(original.reason);
    throw new Failure("unavailable", `The challenge's own code did not build. ${message}`, { cause: evidence.cause });
  }
  if (attempt.status === "rejected") {
    if (!isTimeLimit(attempt.reason)) throw attempt.reason;
    const isAttemptsFault = await compilesQuickly(context, cores, task, originalBuild);
    context.signal.throwIfAborted();
    throw isAttemptsFault ? attempt.reason : machineTooBusy();
  }
  return [original.value, attempt.value];
}

async function grade(
  context: JobContext,
  cores: Cores,
  task: GradingTask,
  send: (update: Update) => void,
): Promise<Grading> {
  const { language, rules, timed } = task;
  const notGradable = whyNotGradable(rules, context.cores.length);
  if (notGradable) throw new Failure("unavailable", notGradable);

  const [original, attempt] = await compileBoth(context, cores, task);
  const onProgress = progressSender(send);
  const run = (): Promise<Grading> =>
    cores.measure(context.signal, (pauseForCompiles) => {
      const grader = new AttemptGrader(context, language, rules, [original, attempt], {
        timed,
        onProgress,
        pauseForCompiles,
      });
      return grader.grade();
    });
  const grading = await withMachineLock(context.signal, () => onProgress(WAITING_FOR_MACHINE), run);
  return { ...grading, diagnostics: attempt.diagnostics };
}

function failedGrading(error: unknown): Grading {
  const { outcome, evidence } = asFailure(error);
  return evidence.cause === "disturbed" ? tooBusyToTell() : ungraded(outcome, evidence);
}

/** Never rejects: whatever goes wrong is in the result's `grading`. */
export async function performGrading(
  context: JobContext,
  cores: Cores,
  task: GradingTask,
  send: (update: Update) => void,
): Promise<JobResult> {
  const grading = await grade(context, cores, task, send).catch(failedGrading);
  const machine = { ...MACHINE, cores: task.rules.cores };
  return { status: grading.status, message: grading.message, builds: [], grading: { ...grading, machine } };
}
