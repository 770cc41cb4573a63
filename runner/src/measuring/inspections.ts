import { Failure } from "../protocol/failure";
import type { Sanitizing } from "../languages/language";
import { LimitScope } from "../languages/limitScope";
import type { MeasuredBuild } from "./runOptions";
import { type Exercise, exercise } from "./exercise";

const PROFILE_MS = 3000;
const FEWEST_SAMPLES = 20;

/** Runs a sanitized build. It throws what the sanitizer found, if it found anything. */
export async function sanitize(job: Exercise, { title, environment, finding }: Sanitizing): Promise<MeasuredBuild> {
  const scope = new LimitScope(job.context, "run");
  const [run] = await Promise.allSettled([exercise(job, scope, 0, { environment })]);
  const { text, tail } = scope.output;
  const found = finding(text) ?? finding(tail);
  if (found && !job.context.signal.aborted) throw found;
  if (run.status === "rejected") throw run.reason;
  const notes = [`${title} found nothing. It sees only what this run did, and nothing was timed.`];
  return { observations: [], latencies: [], plots: [], notes, output: text };
}

/** Adds a profile from a further run, so that sampling does not disturb the times. They stand if this fails. */
export async function addProfile(job: Exercise, findings: MeasuredBuild): Promise<void> {
  try {
    const profiling = await job.compiledBuild.executable.profiling?.();
    if (!profiling) throw new Failure("rejected", "It is for C++ only.");
    const scope = new LimitScope(job.context, "run");
    const ms = Math.min(PROFILE_MS, (scope.deadline.seconds * 1000) / 3);
    const profile = await profiling.read(await exercise(job, scope, ms, profiling));
    if (profile.samples < FEWEST_SAMPLES) throw new Failure("rejected", "It used too little CPU time to be sampled.");
    findings.profile = profile;
  } catch (error) {
    if (!(error instanceof Failure) || error.status === "cancelled") throw error;
    findings.notes.push(`There is no profile. ${error.message}`);
  }
}
