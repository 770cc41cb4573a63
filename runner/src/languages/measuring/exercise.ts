import type { Duplex } from "node:stream";
import { Failure } from "../../protocol/failure";
import type { Contents } from "../../sandbox/command";
import type { Files, Language, Shape, Workshop } from "../language";
import type { Stage } from "../stage";
import type { Channel } from "./channel";
import { crashed, describeEnd } from "./crashes";
import { Heat } from "./heat";
import { withProcesses } from "./processes";
import { type Contender, Roster } from "./roster";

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

async function runBenchmarks(job: Exercise, stage: Stage, channel: Channel, untilMs: number): Promise<void> {
  const { benchmarks } = await channel.receive(["ready"]);
  const tallies = new Roster(job.contender, job.workshop).enrol(benchmarks);
  if (tallies.length === 0) throw new Failure("no-benchmarks", `There is nothing to run. ${job.language.noBenchmarks}`);
  const heat = new Heat(
    0,
    tallies.map((tally, index) => ({ channel, index, tally })),
  );
  await heat.prepare(1, () => Promise.resolve());
  for (let round = 0; heat.working.length > 0 && (round === 0 || stage.deadline.elapsedMs < untilMs); round++) {
    await heat.round(round);
  }
  const failed = tallies.find(({ error }) => error !== null);
  if (failed) throw crashed(`${failed.title} failed: ${failed.error}`, stage.output.text);
  await channel.close();
}

/** Runs it at least once, and for about `ms` in all, with the tool's additions. Returns the files that each run left. */
export async function exercise(
  job: Exercise,
  stage: Stage,
  ms: number,
  { mounts, environment }: Partial<Contents>,
): Promise<Files[]> {
  const { executable } = job.contender;
  const contents = {
    commands: [executable.command(0)],
    mounts: { ...executable.mounts, ...mounts },
    cores: job.workshop.cores,
    environment,
  };
  try {
    if (job.shape === "benchmarks") {
      const use = ([channel]: Channel[]): Promise<void> => runBenchmarks(job, stage, channel as Channel, ms);
      return [await withProcesses(stage, contents, job.language.noBenchmarks, use)];
    }
    const runs: Files[] = [];
    do runs.push(await runProgram(stage, contents));
    while (stage.deadline.elapsedMs < ms);
    return runs;
  } finally {
    stage.deadline.pause();
  }
}
