import type { Duplex } from "node:stream";
import type { Contents } from "../sandbox/command";
import type { Files, Language, Shape, Workshop } from "../languages/language";
import type { Stage } from "../languages/stage";
import { crashed, describeEnd } from "../languages/crashes";
import { Launcher } from "./entries";
import { amountFor } from "./loopPlan";
import type { Loop } from "./messages";
import { type Contender, Roster } from "./roster";

const TRIAL_NS = 5e6;
/** The last loop runs past the time allowed, by up to its own length. */
const LOOPS_EACH = 4;

/** A build that is run for a tool to watch, and not to be timed. */
export interface Exercise {
  workshop: Workshop;
  language: Language;
  contender: Contender;
  shape: Shape;
}

async function runProgram(stage: Stage, contents: Contents): Promise<Files> {
  const running = await stage.start({ ...contents, environment: { ...contents.environment, HOTPATH_CHANNEL: "1" } });
  (running.channels[0] as Duplex).end().resume();
  const ending = await running.ended;
  const [exit] = ending.exits;
  const succeeded = exit?.code === 0 && exit.signal === 0;
  const failure = stage.interruption(ending, "The program", !succeeded);
  if (failure) throw failure;
  if (succeeded) return ending.files;
  throw crashed(describeEnd("The program", exit, stage.output.tail), stage.output.text, stage.output.tail);
}

/** Gives each benchmark a process of its own, and an equal part of the time. */
async function runBenchmarks(job: Exercise, stage: Stage, ms: number, tool: Partial<Contents>): Promise<Files[]> {
  const launcher = new Launcher(job.workshop, job.language, stage);
  const entries = await launcher.entriesOf(new Roster(job.contender, job.workshop));
  const eachNs = (ms * 1e6) / entries.length;
  const runs: Files[] = [];
  for (const entry of entries) {
    const { title, contents } = launcher.launchOf(entry);
    const files = await launcher.alone({ title, contents: withTool(contents, tool) }, async (process) => {
      const run = async (request: string): Promise<Loop> => {
        const outcome = await process.ask(request, ["loop", "error"]);
        if (outcome.type === "error") throw crashed(`${title} failed: ${outcome.message}`, stage.output.text);
        return outcome;
      };
      const endsAtMs = stage.deadline.elapsedMs + eachNs / 1e6;
      const trial = await run(`size ${entry.index} ${TRIAL_NS}`);
      const { amount } = amountFor({ ...entry, trial, iterations: 0 }, eachNs / LOOPS_EACH);
      const iterations = Math.min(amount, entry.iterations || amount);
      while (stage.deadline.elapsedMs < endsAtMs) await run(`loop ${entry.index} ${iterations} 0`);
      return process.close();
    });
    runs.push(files);
  }
  return runs;
}

function withTool(contents: Contents, { mounts, environment }: Partial<Contents>): Contents {
  return { ...contents, mounts: { ...contents.mounts, ...mounts }, environment };
}

/** Runs it at least once, and for about `ms` in all, with the tool's additions. Returns the files that each run left. */
export async function exercise(job: Exercise, stage: Stage, ms: number, tool: Partial<Contents>): Promise<Files[]> {
  const { command, mounts } = job.contender.executable;
  try {
    if (job.shape === "benchmarks") return await runBenchmarks(job, stage, ms, tool);
    const contents = withTool({ commands: [command(0)], mounts, cores: job.workshop.cores }, tool);
    const runs: Files[] = [];
    do runs.push(await runProgram(stage, contents));
    while (stage.deadline.elapsedMs < ms);
    return runs;
  } finally {
    stage.deadline.pause();
  }
}
