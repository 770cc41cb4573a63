// Runs a build that has a sanitizer, and fails with whatever the sanitizer finds.
import type { Sanitizing } from "../languages/language";
import { LimitScope } from "../sandbox/limitScope";
import type { MeasuredBuild } from "./runOptions";
import { runUntimed, type UntimedRun } from "./untimedRuns";

export async function runSanitized(run: UntimedRun, sanitizing: Sanitizing): Promise<MeasuredBuild> {
  const scope = new LimitScope(run.context, "run");
  const throwIfReported = (): void => {
    const report = sanitizing.findFailure(scope.output.text) ?? sanitizing.findFailure(scope.output.tail);
    if (report && !run.context.signal.aborted) throw report;
  };
  try {
    await runUntimed(run, scope, 0, { environment: sanitizing.environment });
  } catch (error) {
    // A sanitizer usually ends the program, and its report says more than the crash does.
    throwIfReported();
    throw error;
  }
  throwIfReported();
  const notes = [`${sanitizing.title} found nothing. It sees only what this run did, and nothing was timed.`];
  return { observations: [], latencies: [], plots: [], notes, output: scope.output.text };
}
