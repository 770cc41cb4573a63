// Checks an attempt against the original and times the two in turns. Neither is trusted. See docs/challenges.md.
import { randomInt } from "node:crypto";
import type { GradingRules } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import { type FailingInput, type Grading, type Timing, tooBusyToTell, ungraded } from "../protocol/grades";
import { gradeOf, isSettled, needsLongPairs, type Round, timingOf } from "../statistics/grades";
import type { Executable, Language, JobContext } from "../languages/language";
import { type RunOptions, giveWay } from "../measuring/runOptions";
import { LimitScope } from "../languages/limitScope";
import { type Deal, MachineTooBusy, Player } from "./player";
import { TimeSheet } from "./timeSheet";
import { failingInput } from "./transcripts";

const SEEDS_PER_SIZE = 6;
/** The rounds of a pair of processes. A long pair meets costs that come too rarely for a short one. */
const SHORT = 7;
const LONG = 64;
const FIRST_SITTING = [LONG, SHORT, SHORT, SHORT];
/** A result that straddles a threshold is measured again, and all of its rounds are judged together. */
const MOST_SITTINGS = 3;

const TOO_BUSY = "Other programs were using the machine's cores, so its speed could not be judged.";
const UNREPEATABLE =
  "It gave a wrong answer when timed, and the right one when asked again. Look for state that outlives a call, or a race.";

type Pair = [original: Player, attempt: Player];
type Setting = Pick<RunOptions, "timed" | "onProgress" | "giveWay">;

const freshDeal = (size: number): Deal => ({ seed: randomInt(2 ** 48 - 1), size });

/** The attempt answered wrongly, or with `failure` not at all. */
class Refutation extends Error {
  constructor(
    readonly failing: FailingInput,
    readonly failure?: Failure,
  ) {
    super("Its answer is not the original's.");
  }
}

export class AttemptGrader {
  private scope: LimitScope;
  private timeSheet = new TimeSheet();
  private pairsTimed = 0;
  private roundsPlanned = 0;

  constructor(
    private readonly context: JobContext,
    private readonly language: Language,
    private readonly gradingRules: GradingRules,
    private readonly builds: [original: Executable, attempt: Executable],
    private readonly setting: Setting,
  ) {
    this.scope = new LimitScope(context, "run");
  }

  async judge(): Promise<Grading> {
    try {
      this.setting.onProgress({ phase: "checking" });
      await this.withPair((pair) => this.check(pair));
      if (!this.setting.timed) return this.grading({ grade: "correct" });
      const timing = await this.time();
      const grade = gradeOf(timing);
      return this.grading({ grade, timing, message: grade === "unclear" && timing.busy ? TOO_BUSY : "" });
    } catch (error) {
      if (error instanceof MachineTooBusy) return tooBusyToTell();
      if (!(error instanceof Refutation)) throw error;
      const { failing, failure, message } = error;
      return failure
        ? ungraded(failure.outcome, { ...failure.evidence, failing })
        : this.grading({ grade: "wrong", message, failing });
    } finally {
      this.scope.deadline.pause();
    }
  }

  private grading(findings: Partial<Grading> & Pick<Grading, "grade">): Grading {
    const output = this.scope.output.text.replace(this.builds[1].startupMessages ?? "", "");
    return {
      status: "ok",
      message: "",
      diagnostics: [],
      output,
      failing: null,
      timing: null,
      machine: null,
      ...findings,
    };
  }

  private withPair<T>(use: (pair: Pair) => Promise<T>): Promise<T> {
    const cores = this.context.cores.slice(-this.gradingRules.cores);
    const shared = { scope: this.scope, timeSheet: this.timeSheet, pair: this.pairsTimed, cores };
    return Player.during({ ...shared, executable: this.builds[0], role: "original" }, (original) =>
      Player.during({ ...shared, executable: this.builds[1], role: "attempt" }, (attempt) => use([original, attempt])),
    );
  }

  /** Smallest first, so that the failing input is as short as can be. */
  private async check(pair: Pair): Promise<void> {
    for (const size of this.gradingRules.checked.toSorted((a, b) => a - b)) {
      for (let count = 0; count < SEEDS_PER_SIZE; count++) await this.compare(pair, freshDeal(size));
    }
    await this.round(pair, 0);
  }

  private async compare([original, attempt]: Pair, deal: Deal): Promise<FailingInput> {
    const { given, answer: expected } = await original.tell(deal);
    const { answer } = await attempt.tell(deal).catch((error: unknown) => {
      throw error instanceof Failure ? new Refutation(failingInput(deal.size, given, expected, null), error) : error;
    });
    const failing = failingInput(deal.size, given, expected, answer);
    if (answer !== expected) throw new Refutation(failing);
    return failing;
  }

  /** Every round has an input of its own, and every answer is checked. */
  private async round(pair: Pair, number: number): Promise<Round> {
    const deal = freshDeal(this.gradingRules.timed);
    const early = number % 2 === 1 ? await pair[1].play(deal) : undefined;
    const original = await pair[0].play(deal);
    const attempt = early ?? (await pair[1].play(deal));
    if (original.digest === attempt.digest) return { original, attempt };
    const failing = await this.compare(pair, deal);
    throw Object.assign(new Refutation({ ...failing, got: null }), { message: UNREPEATABLE });
  }

  private async time(): Promise<Timing> {
    let pairs = await this.sit(FIRST_SITTING);
    let timing = timingOf(pairs, this.gradingRules);
    // Where the length of a pair matters, only long ones count from here on.
    const length = needsLongPairs(pairs) ? LONG : SHORT;
    if (length === LONG) pairs = pairs.slice(0, 1);
    for (let sittings = 1; sittings < MOST_SITTINGS && !isSettled(timing); sittings++) {
      pairs.push(...(await this.sit(FIRST_SITTING.map(() => length))));
      timing = timingOf(pairs, this.gradingRules);
    }
    return timing;
  }

  /** Plays a fresh pair of processes for each length, all under one time limit. */
  private async sit(lengths: readonly number[]): Promise<Round[][]> {
    this.scope.deadline.pause();
    this.scope = new LimitScope(this.context, "run");
    this.timeSheet = new TimeSheet();
    // A slow attempt gets fewer rounds, and so a grade instead of a time limit.
    const shareMs = (this.scope.deadline.seconds * 1000) / lengths.length / 2;
    const expected = lengths.reduce((sum, length) => sum + length, this.roundsPlanned);
    const pairs: Round[][] = [];
    for (const length of lengths) {
      const before = this.roundsPlanned;
      const onRound = (round: number): void =>
        this.setting.onProgress({ phase: "measuring", round: before + round, rounds: expected });
      pairs.push(await this.withPair((pair) => this.playPair(pair, length, shareMs, onRound)));
      this.pairsTimed += 1;
      this.roundsPlanned += length;
    }
    return pairs;
  }

  private async playPair(
    pair: Pair,
    length: number,
    shareMs: number,
    onRound: (round: number) => void,
  ): Promise<Round[]> {
    const { deadline } = this.scope;
    const start = deadline.elapsedMs;
    const spentMs = (): number => deadline.elapsedMs - start;
    do await this.round(pair, 0);
    while (spentMs() < Math.min(this.language.gradingWarmUpMs, shareMs / 2));
    const rounds: Round[] = [];
    while (rounds.length < length && (rounds.length < 2 || spentMs() < shareMs)) {
      onRound(rounds.length + 1);
      rounds.push(await this.round(pair, this.pairsTimed + rounds.length));
      await giveWay(this.scope, this.setting);
    }
    return rounds;
  }
}
