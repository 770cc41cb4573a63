// Measures the benchmarks of one or more builds, fitted to the time allowed. docs/measuring.md describes the method.
import type { Language, MeasuringPlan, JobContext } from "../languages/language";
import { LimitScope } from "../languages/limitScope";
import { Failure } from "../protocol/failure";
import { formatCount, formatTime } from "../protocol/wording";
import { lengthMatters } from "../statistics/agreement";
import { nameOf } from "../statistics/summary";
import { Budget } from "./budget";
import { type RunOptions, giveWay } from "./runOptions";
import { type Entry, Launcher } from "./entries";
import { comparedSets } from "./groups";
import { amountFor, iterationNsOf, type Lengths, lengthsFor, MOST_ITERATIONS, passesFor, stretchOf } from "./loopPlan";
import { type Pass, PassRunner } from "./passes";
import { type CompiledBuild, BenchmarkSet } from "./benchmarkSet";
import { addOutcome, countLoops, SHORTEST_NS } from "./tally";

/** Where short loops cannot count, there are up to this many long ones, in up to this many times the usual budget. */
const MOST_LONG_PASSES = 6;
const LONG_BUDGET_FACTOR = 1.5;
/** How much of its planned length a long loop must reach. */
const SHORTEST_SHARE = 0.7;

const working = (entries: readonly Entry[]): Entry[] => entries.filter(({ tally }) => tally.error === null);

/** Every build's first benchmark, then every build's second, so that those for which there is time can be compared. */
const acrossBuilds = (entries: readonly Entry[]): Entry[] => [...entries].sort((a, b) => a.index - b.index);

/**
 * A cost that is paid once, such as touching a buffer's pages, makes the trial overstate the time of an iteration. The
 * long loop then falls short, and weighs that cost too heavily. The library would try a longer one, and so does this.
 */
function resizeIfTooShort(entry: Entry, longNs: number): void {
  const last = entry.loops.at(-1);
  if (!entry.trial || entry.iterations || !last) return;
  if (last.lengthNs >= SHORTEST_SHARE * longNs || last.iterations >= MOST_ITERATIONS) return;
  entry.trial = { ...entry.trial, iterations: last.iterations, lengthNs: last.lengthNs };
  entry.loops.pop();
}

export class Measurement {
  readonly launcher: Launcher;
  readonly rosters: BenchmarkSet[];
  entries: Entry[] = [];
  private readonly scope: LimitScope;

  constructor(
    context: JobContext,
    language: Language,
    compiledBuilds: CompiledBuild[],
    private readonly runOptions: RunOptions,
    private readonly plan: MeasuringPlan = language.plan,
  ) {
    this.scope = new LimitScope(context, "run");
    this.launcher = new Launcher(context, language, this.scope);
    this.rosters = compiledBuilds.map((compiledBuild) => new BenchmarkSet(compiledBuild, context));
  }

  async run(): Promise<void> {
    try {
      for (const benchmarkSet of this.rosters) this.entries.push(...(await this.launcher.entriesOf(benchmarkSet)));
      if (this.runOptions.timed) await this.time();
      else await this.runEachOnce();
    } finally {
      this.scope.deadline.pause();
    }
  }

  private async runEachOnce(): Promise<void> {
    const budget = new Budget(this.plan, this.scope.deadline);
    for (const entry of acrossBuilds(this.entries)) {
      if (budget.spent) this.giveUpOn(entry);
      else await this.runAlone(entry, `once ${entry.index}`);
    }
  }

  private async time(): Promise<void> {
    const { entries } = this;
    const lengths = lengthsFor(this.plan, entries.length);
    for (const entry of entries) entry.leastLoopNs = Math.min(entry.leastLoopNs ?? 0, lengths.mostForFixtureNs);
    this.runOptions.onProgress({ phase: "warming", round: 0, rounds: this.plan.rounds });
    await this.size(lengths);

    try {
      const runner = new PassRunner(this.launcher, this.plan, () => giveWay(this.scope, this.runOptions));
      const passes = await this.runUsualPasses(runner, lengths);
      const needLongLoops = comparedSets(working(entries)).filter((set) => this.dependsOnLength(set, lengths));
      if (needLongLoops.length > 0) await this.runLongPasses(runner, needLongLoops.flat(), lengths, passes);
    } catch (error) {
      const outOfTime = error instanceof Failure && error.status === "time-limit";
      if (!outOfTime || working(entries).some(({ tally }) => tally.samples.size === 0)) throw error;
      this.noteOnAll(`A round did not finish, so the figures are from the loops before it. ${error.message}`);
    }

    if (lengths.scale < 1) {
      const longestNs = Math.max(lengths.longNs, ...entries.map(({ leastLoopNs = 0 }) => leastLoopNs));
      this.noteOnAll(
        `To fit ${entries.length} benchmarks in the time, the longest loop of each was cut to about ` +
          `${formatTime(longestNs)}. A cost that comes less often than that is missed. Fewer benchmarks get longer loops.`,
      );
    }
  }

  private noteOnAll(note: string): void {
    for (const { notes } of this.rosters) notes.add(note);
  }

  /** A C++ loop is a number of iterations, so each benchmark first runs alone to show how long one takes. */
  private async size({ shortNs }: Lengths): Promise<void> {
    const budget = new Budget(this.plan, this.scope.deadline);
    let leftForFixedNs = (budget.usableMs * 1e6) / 2;
    for (const entry of acrossBuilds(this.entries).filter(({ iterations }) => iterations !== undefined)) {
      if (budget.spentOnSizing) {
        this.giveUpOn(entry);
        continue;
      }
      entry.trial = await this.runAlone(entry, `size ${entry.index} ${Math.round(shortNs)}`);
      if (!entry.trial) continue;
      entry.threads = entry.tally.threads;
      const { iterations = 0 } = entry;
      const fixedNs = iterations * iterationNsOf(entry.trial);
      if (fixedNs <= leftForFixedNs) {
        leftForFixedNs -= fixedNs;
      } else {
        entry.iterations = 0;
        entry.benchmarkSet.notes.add(
          `Iterations was not applied to ${nameOf(entry.tally)}: ${formatCount(iterations)} of them would not fit in ` +
            `the limit of ${this.scope.deadline.seconds} s.`,
        );
      }
      countLoops(entry.tally, [{ ...entry.trial, pass: 0, long: true }]);
      this.showFigures();
    }
  }

  /** One pass of long loops, and then short ones. Returns how many there were. */
  private async runUsualPasses(runner: PassRunner, { longNs, shortNs }: Lengths): Promise<number> {
    const passes = passesFor(this.plan, this.entries);
    const budget = new Budget({ rounds: passes, budgetMs: this.plan.budgetMs }, this.scope.deadline);
    const plannedMs = (lengthNs: number): number =>
      working(this.entries).reduce((sum, entry) => sum + amountFor(entry, lengthNs).expectedNs / 1e6, 0);
    let done = 0;
    let shorterByMs: number;
    do {
      this.runOptions.onProgress({ phase: "measuring", round: done + 1, rounds: passes });
      const lengthNs = done === 0 ? longNs : shortNs;
      await this.runPass(runner, this.entries, { number: done, lengthNs, long: lengthNs === longNs }, budget);
      shorterByMs = plannedMs(lengthNs) - plannedMs(shortNs);
      done += 1;
    } while (working(this.entries).length > 0 && budget.allowsPass(done, shorterByMs));
    return done;
  }

  private dependsOnLength(set: readonly Entry[], { longNs, shortNs }: Lengths): boolean {
    const differ = set.some((entry) => amountFor(entry, longNs).amount !== amountFor(entry, shortNs).amount);
    return differ && lengthMatters(set.map(({ loops }) => loops.map(({ ns }) => Math.max(ns, SHORTEST_NS))));
  }

  /** Sets the short loops aside, and runs long ones in their place. */
  private async runLongPasses(
    runner: PassRunner,
    entries: Entry[],
    { longNs }: Lengths,
    before: number,
  ): Promise<void> {
    const budgetMs = this.plan.budgetMs * LONG_BUDGET_FACTOR;
    const budget = new Budget({ rounds: MOST_LONG_PASSES, budgetMs }, this.scope.deadline);
    for (const entry of entries) {
      entry.loops = entry.loops.filter(({ long }) => long);
      countLoops(entry.tally, entry.loops);
    }
    // The first of these passes is expected to take as long as the long loops did before.
    let shorterByMs = -entries.reduce((sum, { loops }) => sum + (loops[0]?.lengthNs ?? 0) / 1e6, 0);
    for (let done = 1; budget.allowsPass(done, shorterByMs); done++) {
      this.runOptions.onProgress({ phase: "measuring", round: before + done, rounds: before + MOST_LONG_PASSES - 1 });
      for (const entry of entries) resizeIfTooShort(entry, longNs);
      await this.runPass(runner, entries, { number: done, lengthNs: longNs * stretchOf(done), long: true }, budget);
      shorterByMs = 0;
    }
    for (const benchmarkSet of this.rosters) {
      const names = entries.filter((entry) => entry.benchmarkSet === benchmarkSet).map(({ tally }) => nameOf(tally));
      if (names.length === 0) continue;
      benchmarkSet.notes.add(
        `Short loops disagreed with the long one, so only long loops count for ${names.join(", ")}.`,
      );
    }
  }

  private async runPass(
    runner: PassRunner,
    entries: readonly Entry[],
    pass: Omit<Pass, "hasTime">,
    budget: Budget,
  ): Promise<void> {
    for (const set of comparedSets(working(entries))) {
      await runner.run(set, { ...pass, hasTime: () => !budget.spent });
      for (const entry of working(set)) {
        if (entry.loops.length === 0) this.giveUpOn(entry);
        else countLoops(entry.tally, entry.loops);
      }
      this.showFigures();
    }
  }

  private async runAlone(entry: Entry, request: string): Promise<Entry["trial"]> {
    const { launcher } = this;
    const outcome = await launcher.alone(launcher.launchOf(entry), (process) =>
      process.ask(request, ["loop", "error"]),
    );
    await giveWay(this.scope, this.runOptions);
    return addOutcome(entry.tally, outcome);
  }

  private giveUpOn({ tally }: Entry): void {
    tally.outOfTime = true;
    tally.error = `It did not fit in the limit of ${this.scope.deadline.seconds} s. Use fewer benchmarks or parameters.`;
  }

  private showFigures(): void {
    this.runOptions.onSample(() => this.rosters.map(({ observations }) => observations));
  }
}
