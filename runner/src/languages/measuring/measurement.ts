import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../protocol/failure";
import type { Progress } from "../../protocol/jobs";
import type { Running } from "../../sandbox/sandbox";
import { FEWEST_PROCESSES, nameOf, type Observations } from "../../statistics/summary";
import type { Entrant, Language, Program, Runner, Workshop } from "../language";
import { Stage } from "../stage";
import { Channel, Silence } from "./channel";
import { crashed, describeExit } from "./crashes";
import { Heat, type Seat, type Tally } from "./heat";

export interface Conditions {
  /** False to run each benchmark once, for its checksum. */
  timed: boolean;
  baseline: string | undefined;
  onProgress(progress: Progress): void;
  /** Called between rounds. If it returns a promise, other work has the cores until that settles. */
  giveWay(): Promise<void> | undefined;
}

export interface Measured {
  /** For each program, its benchmarks in source order. */
  observations: Observations[][];
  passes: number;
  output: string;
}

/** The share of the time limit that is planned for. The rest is for a round that takes longer than the last. */
const USABLE = 0.8;
/** How far past the budget a pass may go that a verdict does not need. */
const OVERRUN = 1.25;
const FEWEST_ROUNDS_PER_PASS = 2;
/** How long a process that has closed its channel is given to finish dying, so that we learn why. */
const DYING_MS = 2000;

type Entry = Runner & { program: number };

/** Paired rounds over one or more programs, fitted to the time allowed. See docs/measuring.md. */
export class Measurement {
  private readonly stage: Stage;
  private readonly tallies: Map<string, Tally>[];
  private readonly reached = new Set<Tally>();
  private heatsRun = 0;
  private roundsRun = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly language: Language,
    private readonly programs: Program[],
    private readonly conditions: Conditions,
  ) {
    this.stage = new Stage(workshop, "run");
    this.tallies = programs.map(() => new Map());
  }

  async run(): Promise<Measured> {
    const { deadline, output } = this.stage;
    let passes = 0;
    try {
      this.programs.forEach(({ entrants }, program) => entrants && this.enrol(program, entrants, true));
      do await this.pass(passes++);
      while (this.conditions.timed && this.wantsAnotherPass(passes));
    } finally {
      deadline.pause();
    }
    return { observations: this.tallies.map((tallies) => [...tallies.values()]), passes, output: output.text };
  }

  private get usableMs(): number {
    return this.stage.deadline.seconds * 1000 * USABLE;
  }

  private get budgetMs(): number {
    return Math.min(this.language.plan.budgetMs, this.usableMs);
  }

  private wantsAnotherPass(done: number): boolean {
    const working = this.tallies.some((tallies) => [...tallies.values()].some(({ error }) => error === null));
    const wouldEndAt = (this.stage.deadline.elapsedMs / done) * (done + 1);
    const allowedMs = done < FEWEST_PROCESSES ? this.usableMs : Math.min(this.budgetMs * OVERRUN, this.usableMs);
    return working && done < this.language.plan.passes && wouldEndAt < allowedMs;
  }

  private async pass(pass: number): Promise<void> {
    const options = { baseline: this.conditions.baseline, builds: this.programs.length };
    const plans = this.programs.map((program) => program.heats(pass, options));
    const count = Math.max(...plans.map((heats) => heats.length));
    for (let at = 0; at < count; at++) {
      if (at > 0 && this.stage.deadline.elapsedMs > this.usableMs) return this.giveUpOnUnreached();
      const entries = plans.flatMap((heats, program) => (heats[at] ?? []).map((runner) => ({ ...runner, program })));
      await this.withHeat(entries, (heat) =>
        this.conditions.timed ? this.time(heat, pass * count + at, count) : heat.once(),
      );
    }
  }

  private giveUpOnUnreached(): void {
    const message = `It did not fit in the limit of ${this.stage.deadline.seconds} s. Use fewer benchmarks or parameters.`;
    for (const tally of this.tallies.flatMap((tallies) => [...tallies.values()])) {
      if (!this.reached.has(tally)) tally.error = message;
    }
  }

  private async time(heat: Heat, position: number, heatsPerPass: number): Promise<void> {
    const { passes, roundsPerPass, warmTogether, finishes } = this.language.plan;
    const { deadline } = this.stage;
    const heats = passes * heatsPerPass;
    const report = (phase: "warming" | "measuring", done: number): void => {
      const rounds = this.roundsRun + (heats - position) * roundsPerPass - done;
      this.conditions.onProgress({ phase, round: this.roundsRun, rounds });
    };

    report("warming", 0);
    const warmingFrom = deadline.elapsedMs;
    await heat.prepare(warmTogether ? availableParallelism() : 1, () => this.giveWay());
    const start = deadline.elapsedMs;
    // Rounds get what warming up has left of this heat's share, within bounds.
    const heatMs = this.budgetMs / heats;
    const shareMs = Math.min(Math.max(heatMs - (start - warmingFrom), heatMs / 5), heatMs / 2);
    for (let round = 0; round < roundsPerPass && !heat.over; round++) {
      const spentMs = deadline.elapsedMs - start;
      const nextEndsAt = deadline.elapsedMs + spentMs / round;
      if (round > 0 && (nextEndsAt > this.usableMs || (round >= FEWEST_ROUNDS_PER_PASS && spentMs > shareMs))) break;
      this.roundsRun += 1;
      report("measuring", round + 1);
      await heat.round(this.roundsRun);
      await this.giveWay();
    }
    if (finishes) await heat.once();
  }

  private async giveWay(): Promise<void> {
    const others = this.conditions.giveWay();
    if (!others) return;
    this.stage.deadline.pause();
    await others;
    this.stage.deadline.resume();
  }

  private async withHeat(entries: Entry[], use: (heat: Heat) => Promise<void>): Promise<void> {
    const running = await this.stage.start({
      commands: entries.map(({ command }) => command),
      mounts: Object.assign({}, ...this.programs.map(({ mounts }) => mounts)) as Record<string, string>,
    });
    let silence: Silence | undefined;
    try {
      await use(new Heat(this.heatsRun++, await this.seat(entries, running)));
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      silence = error;
      const dying = sleep(DYING_MS, undefined, { ref: false });
      if (!error.garbled) await Promise.race([running.exited[error.channel.command], dying]);
    } finally {
      running.finish();
      await running.ended;
    }

    const ending = await running.ended;
    const { output } = this.stage;
    const subject = silence?.during ?? "The program";
    const interruption = this.stage.interruption(ending, subject, silence !== undefined);
    if (interruption) throw interruption;
    if (!silence) return;
    const exit = silence.garbled ? undefined : ending.exits[silence.channel.command];
    if (silence.during === undefined && exit?.code === 0 && exit.signal === 0) {
      const message = `The program ended without running any benchmark. ${this.language.noBenchmarks}`;
      throw new Failure("no-benchmarks", message, { output: output.text });
    }
    throw crashed(describeExit(subject, exit, output.tail), output.text, output.tail);
  }

  private async seat(entries: Entry[], { channels, exited, ended }: Running): Promise<Seat[]> {
    const seats: Seat[] = [];
    for (const [command, stream] of channels.entries()) {
      const { program, entrants } = entries[command] as Entry;
      const channel = new Channel(stream, command, exited[command] ?? ended.then(() => undefined));
      const { benchmarks } = await channel.receive(["ready"]);
      const tallies = this.enrol(program, entrants ?? benchmarks, entrants === undefined);
      for (const tally of tallies) this.reached.add(tally);
      seats.push(...tallies.map((tally, index) => ({ channel, index, tally })));
    }
    return seats;
  }

  /** The entrants' tallies, made on first sight. `complete` says that these are all that the program has. */
  private enrol(program: number, entrants: Entrant[], complete: boolean): Tally[] {
    const tallies = this.tallies[program] as Map<string, Tally>;
    const { benchmarks: most } = this.workshop.limits;
    if (complete && entrants.length === 0) {
      const message = `There is no benchmark to run. ${this.language.noBenchmarks}`;
      throw new Failure("no-benchmarks", message, { output: this.stage.output.text });
    }
    if (entrants.length > most) {
      throw new Failure("rejected", `A job may have ${most} benchmarks, and this has more. Use fewer arguments.`);
    }
    const seen = new Map<string, number>();
    return entrants.map(({ family: given, args, threads, operations = 1 }) => {
      // The same function can be registered twice, as for a test of the method itself.
      const copy = (seen.get(nameOf({ family: given, args })) ?? 0) + 1;
      seen.set(nameOf({ family: given, args }), copy);
      const family = copy === 1 ? given : `${given} #${copy}`;
      const tally: Tally = tallies.get(nameOf({ family, args })) ?? {
        family,
        args,
        operations,
        size: 0,
        samples: new Map(),
        checksums: [],
        error: null,
        warnings: new Set(threads > availableParallelism() ? ["too-few-cores"] : []),
      };
      tallies.set(nameOf(tally), tally);
      return tally;
    });
  }
}
