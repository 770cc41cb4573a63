// Builds an attempt and the original, and has the referee grade them once the machine is free.
import { randomUUID } from "node:crypto";
import { AttemptGrader } from "../grading/attemptGrader";
import type { Build, Executable, JobContext } from "../languages/language";
import type { GradingRules } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import { type Grading, tooBusyToTell, ungraded } from "../protocol/grades";
import { unmetNeeds } from "../protocol/needs";
import type { Cores } from "./cores";
import { CPU_FEATURES, MACHINE } from "./machine";
import { withMachine } from "./machineLock";
import { asFailure } from "./results";
import type { GradingTask } from "./task";
import { progressSender, type Update } from "./updates";

/** The original builds in far less than this share of the time limit, on a machine that is not overloaded. */
const CONTROL_SHARE = 0.25;

const isTimeLimit = (error: unknown): boolean => error instanceof Failure && error.status === "time-limit";

/** The same build, with a comment that keeps it from being found in the cache. */
function uncached(build: Build): Build {
  const [first, ...others] = build.files;
  return { ...build, files: [{ ...first, content: `${first.content}\n// ${randomUUID()}\n` }, ...others] };
}

/** Says what the challenge needs that this machine, measuring on so many cores, lacks. Undefined if nothing. */
export function whyNotGradable(rules: GradingRules, measuringCores: number): string | undefined {
  const needed = { cores: rules.cores, features: rules.features, libraries: [] };
  const present = { cores: measuringCores, features: CPU_FEATURES, libraries: [] };
  const lacking = unmetNeeds(needed, present);
  if (lacking.length === 0) return undefined;
  return `This challenge needs ${lacking.join(", ")}, which the runner's machine lacks.`;
}

/** Grades a task's second build against its first. Whatever goes wrong is in the result. */
export async function judge(
  context: JobContext,
  cores: Cores,
  { language, builds, timed, rules: gradingRules }: GradingTask,
  send: (update: Update) => void,
): Promise<Grading> {
  const { signal, home } = context;
  const machine = { ...MACHINE, cores: gradingRules.cores };
  try {
    const unsuitable = whyNotGradable(gradingRules, context.cores.length);
    if (unsuitable) throw new Failure("unavailable", unsuitable);
    const compile = async (build: Build, limits = context.limits): Promise<Executable> => {
      home.require(build.toolchain);
      return cores.compile(signal, () => language.compile({ ...context, limits }, build, "program"));
    };
    const [original, attempt] = await Promise.allSettled([compile(builds[0] as Build), compile(builds[1] as Build)]);
    if (original.status === "rejected") {
      signal.throwIfAborted();
      if (isTimeLimit(original.reason)) return { ...tooBusyToTell(), machine };
      const { message, evidence } = asFailure(original.reason);
      throw new Failure("unavailable", `The challenge's own code did not build. ${message}`, { cause: evidence.cause });
    }
    if (attempt.status === "rejected") {
      if (!isTimeLimit(attempt.reason)) throw attempt.reason;
      // Building the original afresh shows whether the code was slow to compile, or the machine was.
      const limits = { ...context.limits, compileSeconds: CONTROL_SHARE * context.limits.compileSeconds };
      const [control] = await Promise.allSettled([compile(uncached(builds[0] as Build), limits)]);
      signal.throwIfAborted();
      if (control.status === "rejected") return { ...tooBusyToTell(), machine };
      throw attempt.reason;
    }
    const onProgress = progressSender(send);
    const grading = await withMachine(
      signal,
      () => onProgress({ phase: "queued", position: 1 }),
      () =>
        cores.measure(signal, (giveWay) =>
          new AttemptGrader(context, language, gradingRules, [original.value, attempt.value], {
            timed,
            onProgress,
            giveWay,
          }).judge(),
        ),
    );
    return { ...grading, diagnostics: attempt.value.diagnostics, machine };
  } catch (error) {
    const { outcome, evidence } = asFailure(error);
    if (evidence.cause === "busy") return { ...tooBusyToTell(), machine };
    return ungraded(outcome, { ...evidence, machine });
  }
}
