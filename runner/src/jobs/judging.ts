import { Referee } from "../grading/referee";
import type { Build, Executable, Workshop } from "../languages/language";
import type { Contest } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import { type Grading, ungraded } from "../protocol/grades";
import { unmetNeeds } from "../protocol/needs";
import type { Task } from "./admission";
import type { Cores } from "./cores";
import { CPU_FEATURES, MACHINE } from "./machine";
import { withMachine } from "./machineLock";
import { asFailure } from "./results";
import { throttled, type Update } from "./updates";

/** Grades a task's second build against its first. Whatever goes wrong is in the result. */
export async function judge(
  workshop: Workshop,
  cores: Cores,
  { language, builds, timed }: Task,
  contest: Contest,
  send: (update: Update) => void,
): Promise<Grading> {
  const { signal, home } = workshop;
  const machine = { ...MACHINE, cores: contest.cores };
  try {
    const here = { cores: workshop.cores.length, features: CPU_FEATURES, libraries: [] };
    const lacking = unmetNeeds({ ...contest, libraries: [] }, here).join(", ");
    if (lacking) throw new Failure("unavailable", `This challenge needs ${lacking}, which the runner's machine lacks.`);
    const compile = async (build: Build): Promise<Executable> => {
      home.require(build.toolchain);
      return cores.compile(signal, () => language.compile(workshop, build, "program"));
    };
    const [original, attempt] = await Promise.allSettled([compile(builds[0] as Build), compile(builds[1] as Build)]);
    if (original.status === "rejected") {
      signal.throwIfAborted();
      throw new Failure("unavailable", `The challenge's own code did not build. ${asFailure(original.reason).message}`);
    }
    if (attempt.status === "rejected") throw attempt.reason;
    const { onProgress } = throttled([], send);
    const grading = await withMachine(
      signal,
      () => onProgress({ phase: "queued", position: 1 }),
      () =>
        cores.measure(signal, (giveWay) =>
          new Referee(workshop, language, contest, [original.value, attempt.value], {
            timed,
            onProgress,
            giveWay,
          }).judge(),
        ),
    );
    return { ...grading, diagnostics: attempt.value.diagnostics, machine };
  } catch (error) {
    const { outcome, evidence } = asFailure(error);
    return ungraded(outcome, { ...evidence, machine });
  }
}
