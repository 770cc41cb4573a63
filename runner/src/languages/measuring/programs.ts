import type { Duplex } from "node:stream";
import { Failure } from "../../protocol/failure";
import type { Language, Workshop } from "../language";
import { Stage } from "../stage";
import { Budget } from "./budget";
import { LONGEST_LINE } from "./channel";
import { type Conditions, giveWay, type Measured } from "./conditions";
import { crashed, describeEnd } from "./crashes";
import { Reports } from "./reports";
import { type Contender, Roster } from "./roster";

/** Runs the program to its end, and returns what it printed. */
async function runOnce(workshop: Workshop, stage: Stage, reports: Reports, pass: number): Promise<string> {
  const { executable } = reports.roster;
  const subject = reports.roster.titled("The program");
  const printed = stage.output.mark();
  const running = await stage.start({
    commands: [executable.command(pass)],
    mounts: executable.mounts,
    cores: workshop.cores,
    environment: { HOTPATH_CHANNEL: "1" },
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
  if (succeeded) return text;
  throw crashed(describeEnd(subject, exit, tail), text, tail);
}

/** Runs programs that measure themselves: each once in every pass, in rotating order. See docs/programs.md. */
export async function runPrograms(
  workshop: Workshop,
  { plan }: Language,
  contenders: Contender[],
  conditions: Conditions,
): Promise<Measured> {
  const stage = new Stage(workshop, "run");
  const budget = new Budget(plan, stage.deadline);
  const all = contenders.map((contender) => new Reports(new Roster(contender, workshop)));
  const outputs = new Map<Reports, string>();
  const reported = ({ roster, latencies, plots }: Reports): boolean =>
    roster.tallies.length + latencies.length + plots.length > 0;
  let passes = 0;
  try {
    do {
      conditions.onProgress({ phase: "measuring", round: passes + 1, rounds: plan.passes });
      const shift = passes % all.length;
      for (const reports of [...all.slice(shift), ...all.slice(0, shift)]) {
        const output = await runOnce(workshop, stage, reports, passes);
        if (passes === 0) outputs.set(reports, output);
        conditions.onSample(() => all.map(({ roster }) => roster.observations));
        await giveWay(stage, conditions);
      }
      passes += 1;
    } while (conditions.timed && all.some(reported) && budget.allowsPass(passes));
  } finally {
    stage.deadline.pause();
  }
  const findings = all.map((reports) => {
    const { roster, latencies, plots } = reports;
    if (!reported(reports)) roster.notes.add("The program reported no time, histogram or plot, so it was run once.");
    if (roster.executable.unoptimised) roster.notes.add("It was built or run without the optimiser.");
    const output = outputs.get(reports) ?? "";
    return { observations: roster.observations, notes: [...roster.notes], latencies, plots, output };
  });
  return { passes, findings };
}
