// Runs the idle loop on the measuring cores, to give each latency its noise floor.
import type { JobContext } from "../languages/language";
import { LimitScope } from "../sandbox/limitScope";
import { Failure } from "../protocol/failure";
import { SUPERVISOR } from "../sandbox/command";
import { type IdleLoop, withNoiseFloor } from "../statistics/noiseFloor";
import { canBecomeNote } from "./failures";
import type { MeasuredBuild } from "./runOptions";

const IDLE_LOOP_MS = 300;
const PAUSES_FILE = "pauses.json";

async function runIdleLoop(context: JobContext): Promise<IdleLoop> {
  const scope = new LimitScope(context, "run");
  const command = [SUPERVISOR, "idle-loop", String(IDLE_LOOP_MS), `/tmp/out/${PAUSES_FILE}`];
  try {
    // The supervisor watches it as it does a program, as those interruptions are a part of the floor.
    const spec = { commands: [command], mounts: {}, cores: context.cores, watchScheduling: true };
    const files = await scope.run(spec, "The idle loop");
    const file = files?.get(PAUSES_FILE);
    if (!file) throw new Failure("unavailable", "The idle loop could not be run on the measuring cores.");
    return JSON.parse(file.toString()) as IdleLoop;
  } finally {
    scope.deadline.pause();
  }
}

/** If this fails, the latencies stand and get a note. */
export async function addNoiseFloors(context: JobContext, builds: MeasuredBuild[]): Promise<void> {
  if (builds.every(({ latencies }) => latencies.length === 0)) return;
  try {
    const idleLoop = await runIdleLoop(context);
    for (const build of builds) {
      build.latencies = build.latencies.map((latency) => withNoiseFloor(latency, idleLoop));
    }
  } catch (error) {
    if (!canBecomeNote(error)) throw error;
    for (const { notes } of builds) notes.push(`There is no noise floor. ${error.message}`);
  }
}
