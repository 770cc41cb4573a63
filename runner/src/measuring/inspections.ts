import { Failure } from "../protocol/failure";
import type { Sanitizing } from "../languages/language";
import { Stage } from "../languages/stage";
import type { Findings } from "./conditions";
import { type Exercise, exercise } from "./exercise";

const PROFILE_MS = 3000;
const FEWEST_SAMPLES = 20;

/** Runs a sanitized build. It throws what the sanitizer found, if it found anything. */
export async function sanitize(job: Exercise, { title, environment, finding }: Sanitizing): Promise<Findings> {
  const stage = new Stage(job.workshop, "run");
  const [run] = await Promise.allSettled([exercise(job, stage, 0, { environment })]);
  const { text, tail } = stage.output;
  const found = finding(text) ?? finding(tail);
  if (found && !job.workshop.signal.aborted) throw found;
  if (run.status === "rejected") throw run.reason;
  const notes = [`${title} found nothing. It sees only what this run did, and nothing was timed.`];
  return { observations: [], latencies: [], plots: [], notes, output: text };
}

/** Adds a profile from a further run, so that sampling does not disturb the times. They stand if this fails. */
export async function addProfile(job: Exercise, findings: Findings): Promise<void> {
  try {
    const profiling = await job.contender.executable.profiling?.();
    if (!profiling) throw new Failure("rejected", "It is for C++ only.");
    const stage = new Stage(job.workshop, "run");
    const ms = Math.min(PROFILE_MS, (stage.deadline.seconds * 1000) / 3);
    const profile = await profiling.read(await exercise(job, stage, ms, profiling));
    if (profile.samples < FEWEST_SAMPLES) throw new Failure("rejected", "It used too little CPU time to be sampled.");
    findings.profile = profile;
  } catch (error) {
    if (!(error instanceof Failure) || error.status === "cancelled") throw error;
    findings.notes.push(`There is no profile. ${error.message}`);
  }
}
