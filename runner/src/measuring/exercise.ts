import type { Duplex } from "node:stream";
import type { SandboxSpec } from "../sandbox/command";
import type { Files, Language, ExecutableKind, JobContext } from "../languages/language";
import type { LimitScope } from "../languages/limitScope";
import { crashed, describeEnd } from "../languages/crashes";
import { Launcher } from "./entries";
import { amountFor } from "./loopPlan";
import type { Loop } from "./messages";
import { type CompiledBuild, BenchmarkSet } from "./benchmarkSet";

const TRIAL_NS = 5e6;
/** The last loop runs past the time allowed, by up to its own length. */
const LOOPS_EACH = 4;

/** A build that is run for a tool to watch, and not to be timed. */
export interface Exercise {
  context: JobContext;
  language: Language;
  compiledBuild: CompiledBuild;
  executableKind: ExecutableKind;
}

async function runProgram(scope: LimitScope, contents: SandboxSpec): Promise<Files> {
  const running = await scope.start({ ...contents, environment: { ...contents.environment, HOTPATH_CHANNEL: "1" } });
  (running.channels[0] as Duplex).end().resume();
  const ending = await running.ended;
  const [exit] = ending.exits;
  const succeeded = exit?.code === 0 && exit.signal === 0;
  const failure = scope.interruption(ending, "The program", !succeeded);
  if (failure) throw failure;
  if (succeeded) return ending.files;
  throw crashed(describeEnd("The program", exit, scope.output.tail), scope.output.text, scope.output.tail);
}

/** Gives each benchmark a process of its own, and an equal part of the time. */
async function runBenchmarks(
  job: Exercise,
  scope: LimitScope,
  ms: number,
  tool: Partial<SandboxSpec>,
): Promise<Files[]> {
  const launcher = new Launcher(job.context, job.language, scope);
  const entries = await launcher.entriesOf(new BenchmarkSet(job.compiledBuild, job.context));
  const eachNs = (ms * 1e6) / entries.length;
  const runs: Files[] = [];
  for (const entry of entries) {
    const { title, contents } = launcher.launchOf(entry);
    const files = await launcher.alone({ title, contents: withTool(contents, tool) }, async (process) => {
      const run = async (request: string): Promise<Loop> => {
        const outcome = await process.ask(request, ["loop", "error"]);
        if (outcome.type === "error") throw crashed(`${title} failed: ${outcome.message}`, scope.output.text);
        return outcome;
      };
      const endsAtMs = scope.deadline.elapsedMs + eachNs / 1e6;
      const trial = await run(`size ${entry.index} ${TRIAL_NS}`);
      const { amount } = amountFor({ ...entry, trial, iterations: 0 }, eachNs / LOOPS_EACH);
      const iterations = Math.min(amount, entry.iterations || amount);
      while (scope.deadline.elapsedMs < endsAtMs) await run(`loop ${entry.index} ${iterations} 0`);
      return process.close();
    });
    runs.push(files);
  }
  return runs;
}

function withTool(contents: SandboxSpec, { mounts, environment }: Partial<SandboxSpec>): SandboxSpec {
  return { ...contents, mounts: { ...contents.mounts, ...mounts }, environment };
}

/** Runs it at least once, and for about `ms` in all, with the tool's additions. Returns the files that each run left. */
export async function exercise(
  job: Exercise,
  scope: LimitScope,
  ms: number,
  tool: Partial<SandboxSpec>,
): Promise<Files[]> {
  const { command, mounts } = job.compiledBuild.executable;
  try {
    if (job.executableKind === "benchmarks") return await runBenchmarks(job, scope, ms, tool);
    const contents = withTool({ commands: [command(0)], mounts, cores: job.context.cores }, tool);
    const runs: Files[] = [];
    do runs.push(await runProgram(scope, contents));
    while (scope.deadline.elapsedMs < ms);
    return runs;
  } finally {
    scope.deadline.pause();
  }
}
