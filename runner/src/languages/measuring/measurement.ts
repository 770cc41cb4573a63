import { Failure } from "../../protocol/failure";
import { nameOf } from "../../statistics/summary";
import type { Language, Workshop } from "../language";
import { Stage } from "../stage";
import { Budget, MOST_SLOW_PASSES } from "./budget";
import type { Channel, Ready } from "./channel";
import { type Conditions, giveWay, type Measured } from "./conditions";
import { Heat, type Seat } from "./heat";
import { withProcesses } from "./processes";
import { type Contender, Roster } from "./roster";
import { planHeats } from "./seating";
import { simulate } from "./simulation";
import type { Tally } from "./tally";

/** One process of a heat. Without an entrant it runs all of its build's benchmarks. */
interface Entry {
  roster: Roster;
  entrant?: number;
}

const OVERRIDDEN: Record<Ready["benchmarks"][number]["overridden"][number], string> = {
  MinTime: "MinTime was not applied: every benchmark is timed in many short rounds.",
  MinWarmUpTime: "MinWarmUpTime was not applied: each round has a short lead-in of its own.",
  Iterations: "Iterations was taken as the most for one round, which lasts a few milliseconds.",
  Repetitions: "Repetitions was not applied: the rounds are the repetitions, and give the interval.",
  Complexity: "Complexity was not fitted. On the chart's log axes, the slope of a line is its exponent.",
};

const LENGTHENED = "These got longer rounds, as their time for an iteration depends on how long the loop runs";

/** Paired rounds over one or more builds, fitted to the time allowed. See docs/measuring.md. */
export class Measurement {
  private readonly stage: Stage;
  private readonly budget: Budget;
  private readonly rosters: Roster[];
  private readonly reached = new Set<Tally>();
  private roundsRun = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly language: Language,
    contenders: Contender[],
    private readonly conditions: Conditions,
  ) {
    this.stage = new Stage(workshop, "run");
    this.budget = new Budget(language.plan, this.stage.deadline);
    this.rosters = contenders.map((contender) => new Roster(contender, workshop));
  }

  async run(): Promise<Measured> {
    const { rosters, stage, conditions } = this;
    const working = (): boolean => rosters.some(({ tallies }) => tallies.some(({ error }) => error === null));
    let passes = 0;
    try {
      const heats = this.plan();
      do await this.pass(passes++, heats);
      while (conditions.timed && working() && this.budget.allowsPass(passes, this.slow));
    } finally {
      stage.deadline.pause();
    }
    if (conditions.timed && conditions.simulate) await simulate(this.workshop, rosters, conditions);
    for (const { tallies, notes } of rosters) {
      const names = tallies.filter(({ lengthened }) => lengthened).map(nameOf);
      if (names.length > 0) notes.add(`${LENGTHENED}: ${names.join(", ")}.`);
    }
    const shared = { output: stage.output.text, latencies: [], plots: [] };
    return {
      passes,
      findings: rosters.map(({ observations, notes }) => ({ ...shared, observations, notes: [...notes] })),
    };
  }

  /** Whether every sample costs a slow set-up, beside which a fresh process costs little. */
  private get slow(): boolean {
    return this.rosters.some(({ tallies }) => tallies.some(({ slow }) => slow));
  }

  private plan(): Entry[][] {
    const { rosters } = this;
    const entrants = rosters.flatMap(({ executable }) => (executable.entrants ? [executable.entrants] : []));
    if (entrants.length === 0) return [rosters.map((roster) => ({ roster }))];
    rosters.forEach((roster, build) => this.requireSome(roster.enrol(entrants[build] ?? [])));
    return planHeats(entrants, this.conditions.baseline).map((heat) =>
      heat.map(({ build, entrant }) => ({ roster: rosters[build] as Roster, entrant })),
    );
  }

  private requireSome(tallies: Tally[]): Tally[] {
    if (tallies.length > 0) return tallies;
    const message = `There is no benchmark to run. ${this.language.noBenchmarks}`;
    throw new Failure("no-benchmarks", message, { output: this.stage.output.text });
  }

  private async pass(pass: number, heats: Entry[][]): Promise<void> {
    const { rosters, stage, workshop, language, conditions } = this;
    for (const [at, entries] of heats.entries()) {
      if (at > 0 && this.budget.spent)
        return this.giveUpOn(rosters.flatMap(({ tallies }) => tallies).filter((tally) => !this.reached.has(tally)));
      const since = stage.deadline.elapsedMs;
      const position = pass * heats.length + at;
      const contents = {
        commands: entries.map(({ roster, entrant }) =>
          roster.executable.command(pass, entrant === undefined ? undefined : { entrant, alive: entries.length }),
        ),
        mounts: Object.fromEntries(rosters.flatMap(({ executable }) => Object.entries(executable.mounts))),
        cores: workshop.cores,
        // Open counters make every switch of thread dearer, so only the pass that reads them has them.
        events: pass === 0 && entries[0]?.entrant === undefined ? workshop.events : [],
      };
      await withProcesses(stage, contents, language.noBenchmarks, async (channels) => {
        const { seats, canCount } = await this.seat(entries, channels);
        const heat = new Heat(position, seats, () =>
          conditions.onSample(() => rosters.map((each) => each.observations)),
        );
        if (conditions.timed) await this.time(heat, position, heats.length, since);
        if (conditions.timed && canCount) await heat.each("count");
        if (!conditions.timed || language.plan.finishes) await heat.each("once");
      });
    }
  }

  private giveUpOn(tallies: Tally[]): void {
    const message = `It did not fit in the limit of ${this.stage.deadline.seconds} s. Use fewer benchmarks or parameters.`;
    for (const tally of tallies) tally.error = message;
  }

  private async time(heat: Heat, position: number, heatsPerPass: number, since: number): Promise<void> {
    const { passes, roundsPerPass, warmTogether } = this.language.plan;
    const heats = (): number => heatsPerPass * (this.slow ? MOST_SLOW_PASSES : passes);
    const pause = (): Promise<void> => giveWay(this.stage, this.conditions);
    const report = (phase: "warming" | "measuring", done: number): void => {
      // Earlier heats show how many rounds the budget allows.
      const expected = position === 0 ? roundsPerPass : Math.ceil((this.roundsRun - done) / position);
      const rounds = this.roundsRun + (heats() - position - 1) * expected + Math.max(0, expected - done);
      this.conditions.onProgress({ phase, round: this.roundsRun, rounds });
    };

    report("warming", 0);
    await heat.prepare(warmTogether ? this.workshop.cores.length : 1, (waiting) => {
      if (position === 0 && !warmTogether && this.budget.spentOnSizing) this.giveUpOn(waiting);
      return pause();
    });
    for (const round of this.budget.rounds(position, heats(), since, this.slow)) {
      if (heat.working.length === 0) break;
      this.roundsRun += 1;
      report("measuring", round + 1);
      await heat.round(this.roundsRun);
      await pause();
    }
  }

  private async seat(entries: Entry[], channels: Channel[]): Promise<{ seats: Seat[]; canCount: boolean }> {
    const seats: Seat[] = [];
    let canCount = false;
    for (const [command, channel] of channels.entries()) {
      const { roster, entrant } = entries[command] as Entry;
      const ready = await channel.receive(["ready"]);
      canCount ||= ready.canCount;
      for (const setting of ready.benchmarks.flatMap(({ overridden }) => overridden)) {
        roster.notes.add(OVERRIDDEN[setting]);
      }
      const tallies =
        entrant === undefined
          ? this.requireSome(roster.enrol(ready.benchmarks))
          : roster.tallies.slice(entrant, entrant + 1);
      for (const tally of tallies) this.reached.add(tally);
      seats.push(...tallies.map((tally, index) => ({ channel, index, tally })));
    }
    return { seats, canCount };
  }
}
