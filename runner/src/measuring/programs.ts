import type { Duplex } from "node:stream";
import { Failure } from "../protocol/failure";
import type { Language, JobContext } from "../languages/language";
import type { Scheduling } from "../sandbox/report";
import { LimitScope } from "../languages/limitScope";
import { Budget } from "./budget";
import { LONGEST_LINE } from "./channel";
import { type RunOptions, type MeasuredBuild, giveWay, type MeasuredJob } from "./runOptions";
import { coreWarnings } from "./contention";
import { crashed, describeEnd } from "../languages/crashes";
import { Reports } from "./reports";
import { type CompiledBuild, BenchmarkSet } from "./benchmarkSet";

/** With several builds, how many times each pass may be repeated, so that a change in the machine falls on all alike. */
const MOST_LAPS = 4;

interface Run {
  output: string;
  scheduling: Scheduling | undefined;
}

/** Runs the program to its end. */
async function runOnce(context: JobContext, scope: LimitScope, reports: Reports, pass: number): Promise<Run> {
  const { executable } = reports.benchmarkSet;
  const subject = reports.benchmarkSet.titled("The program");
  const printed = scope.output.mark();
  const running = await scope.start({
    commands: [executable.command(pass)],
    mounts: executable.mounts,
    cores: context.cores,
    environment: { HOTPATH_CHANNEL: "1" },
    watchScheduling: true,
  });

  let refusal: Failure | undefined;
  let unfinished = "";
  reports.begin(pass);
  // Ending our side leaves a program that reads its input with nothing to wait for.
  (running.channels[0] as Duplex)
    .setEncoding("utf8")
    .on("data", (chunk: string) => {
      if (refusal) return;
      const lines = (unfinished + chunk).split("\n");
      unfinished = lines.pop() ?? "";
      try {
        if (unfinished.length > LONGEST_LINE || !lines.every((line) => reports.add(line))) {
          throw crashed(
            `${subject} sent something that is not a report, such as a negative time or no name.`,
            printed().text,
          );
        }
      } catch (error) {
        refusal = error as Failure;
        running.finish();
      }
    })
    .end();

  const ending = await running.ended;
  const [exit] = ending.exits;
  const succeeded = exit?.code === 0 && exit.signal === 0;
  const failure = refusal ?? scope.interruption(ending, subject, !succeeded);
  if (failure) throw failure;
  const { text, tail } = printed();
  if (succeeded) return { output: text, scheduling: ending.scheduling };
  throw crashed(describeEnd(subject, exit, tail), text, tail);
}

/**
 * The order of the builds in one round. Every other round is reversed (ABBA), which cancels a steady drift, and so
 * is every other lap, so that each pass gets both orders. More than two builds also rotate.
 */
export function orderOfRound<T>(builds: readonly T[], round: number, passes: number): T[] {
  const pass = round % passes;
  const lap = Math.floor(round / passes);
  const shift = builds.length > 2 ? Math.floor(round / 2) % builds.length : 0;
  const rotated = [...builds.slice(shift), ...builds.slice(0, shift)];
  return (pass + lap) % 2 === 0 ? rotated : rotated.reverse();
}

function hasReported({ benchmarkSet, latencies, plots }: Reports): boolean {
  return benchmarkSet.tallies.length + latencies.length + plots.length > 0;
}

function findingsOf(reports: Reports, runs: Run[], cores: number): MeasuredBuild {
  const { benchmarkSet, plots } = reports;
  if (!hasReported(reports))
    benchmarkSet.notes.add("The program reported no time, histogram or plot, so it was run once.");
  if (benchmarkSet.executable.unoptimised) benchmarkSet.notes.add("It was built or run without the optimiser.");
  let warnings = coreWarnings(runs.flatMap(({ scheduling }) => scheduling ?? []));
  if (warnings.includes("too-few-cores") && cores >= reports.designedForCores) {
    warnings = warnings.filter((code) => code !== "too-few-cores");
    benchmarkSet.notes.add(
      "Its threads took turns on the cores, as it is designed to allow. More cores may change the result.",
    );
  }
  const observations = benchmarkSet.observations.map((each) => ({
    ...each,
    warnings: new Set([...each.warnings, ...warnings]),
  }));
  const latencies = reports.latencies.map((latency) => ({ ...latency, warnings }));
  return { observations, notes: [...benchmarkSet.notes], latencies, plots, output: runs[0]?.output ?? "" };
}

/** Runs programs that measure themselves: each once in every round. See docs/programs.md. */
export async function runPrograms(
  context: JobContext,
  { plan }: Language,
  compiledBuilds: CompiledBuild[],
  runOptions: RunOptions,
): Promise<MeasuredJob> {
  const scope = new LimitScope(context, "run");
  const mostRounds = compiledBuilds.length > 1 ? plan.rounds * MOST_LAPS : plan.rounds;
  const budget = new Budget({ ...plan, rounds: mostRounds }, scope.deadline);
  const builds = compiledBuilds.map((compiledBuild) => ({
    reports: new Reports(new BenchmarkSet(compiledBuild, context)),
    runs: [] as Run[],
  }));
  let rounds = 0;
  try {
    do {
      runOptions.onProgress({ phase: "measuring", round: rounds + 1, rounds: mostRounds });
      // Runs with the same link layout are not independent, so a later lap adds to the passes of the first.
      const pass = rounds % plan.rounds;
      for (const { reports, runs } of orderOfRound(builds, rounds, plan.rounds)) {
        runs.push(await runOnce(context, scope, reports, pass));
        runOptions.onSample(() => builds.map((build) => build.reports.benchmarkSet.observations));
        await giveWay(scope, runOptions);
      }
      rounds += 1;
    } while (runOptions.timed && builds.some(({ reports }) => hasReported(reports)) && budget.allowsPass(rounds));
  } finally {
    scope.deadline.pause();
  }
  return {
    passes: rounds,
    findings: builds.map(({ reports, runs }) => findingsOf(reports, runs, context.cores.length)),
  };
}
