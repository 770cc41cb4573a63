import type { Duplex } from "node:stream";
import { Failure } from "../protocol/failure";
import type { Language, Workshop } from "../languages/language";
import type { Scheduling } from "../sandbox/report";
import { Stage } from "../languages/stage";
import { Budget } from "./budget";
import { LONGEST_LINE } from "./channel";
import { type Conditions, type Findings, giveWay, type Measured } from "./conditions";
import { coreWarnings } from "./contention";
import { crashed, describeEnd } from "../languages/crashes";
import { Reports } from "./reports";
import { type Contender, Roster } from "./roster";

/** With several builds, how many times each pass may be repeated, so that a change in the machine falls on all alike. */
const MOST_LAPS = 4;

interface Run {
  output: string;
  scheduling: Scheduling | undefined;
}

/** Runs the program to its end. */
async function runOnce(workshop: Workshop, stage: Stage, reports: Reports, pass: number): Promise<Run> {
  const { executable } = reports.roster;
  const subject = reports.roster.titled("The program");
  const printed = stage.output.mark();
  const running = await stage.start({
    commands: [executable.command(pass)],
    mounts: executable.mounts,
    cores: workshop.cores,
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
  const failure = refusal ?? stage.interruption(ending, subject, !succeeded);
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

function hasReported({ roster, latencies, plots }: Reports): boolean {
  return roster.tallies.length + latencies.length + plots.length > 0;
}

function findingsOf(reports: Reports, runs: Run[], cores: number): Findings {
  const { roster, plots } = reports;
  if (!hasReported(reports)) roster.notes.add("The program reported no time, histogram or plot, so it was run once.");
  if (roster.executable.unoptimised) roster.notes.add("It was built or run without the optimiser.");
  let warnings = coreWarnings(runs.flatMap(({ scheduling }) => scheduling ?? []));
  if (warnings.includes("too-few-cores") && cores >= reports.designedForCores) {
    warnings = warnings.filter((code) => code !== "too-few-cores");
    roster.notes.add(
      "Its threads took turns on the cores, as it is designed to allow. More cores may change the result.",
    );
  }
  const observations = roster.observations.map((each) => ({
    ...each,
    warnings: new Set([...each.warnings, ...warnings]),
  }));
  const latencies = reports.latencies.map((latency) => ({ ...latency, warnings }));
  return { observations, notes: [...roster.notes], latencies, plots, output: runs[0]?.output ?? "" };
}

/** Runs programs that measure themselves: each once in every round. See docs/programs.md. */
export async function runPrograms(
  workshop: Workshop,
  { plan }: Language,
  contenders: Contender[],
  conditions: Conditions,
): Promise<Measured> {
  const stage = new Stage(workshop, "run");
  const mostRounds = contenders.length > 1 ? plan.passes * MOST_LAPS : plan.passes;
  const budget = new Budget({ ...plan, passes: mostRounds }, stage.deadline);
  const builds = contenders.map((contender) => ({
    reports: new Reports(new Roster(contender, workshop)),
    runs: [] as Run[],
  }));
  let rounds = 0;
  try {
    do {
      conditions.onProgress({ phase: "measuring", round: rounds + 1, rounds: mostRounds });
      // Runs with the same link layout are not independent, so a later lap adds to the passes of the first.
      const pass = rounds % plan.passes;
      for (const { reports, runs } of orderOfRound(builds, rounds, plan.passes)) {
        runs.push(await runOnce(workshop, stage, reports, pass));
        conditions.onSample(() => builds.map((build) => build.reports.roster.observations));
        await giveWay(stage, conditions);
      }
      rounds += 1;
    } while (conditions.timed && builds.some(({ reports }) => hasReported(reports)) && budget.allowsPass(rounds));
  } finally {
    stage.deadline.pause();
  }
  return {
    passes: rounds,
    findings: builds.map(({ reports, runs }) => findingsOf(reports, runs, workshop.cores.length)),
  };
}
