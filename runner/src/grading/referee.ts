import { randomInt } from "node:crypto";
import type { Contest } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import { type FailingInput, type Grading, ungraded } from "../protocol/grades";
import { gradeOf, isSettled, type Round, timingOf } from "../statistics/grades";
import type { Executable, Language, Workshop } from "../languages/language";
import { type Conditions, giveWay } from "../measuring/conditions";
import { Stage } from "../languages/stage";
import { type Deal, Player } from "./player";
import { failingInput } from "./transcripts";

const SEEDS_PER_SIZE = 6;
const ROUNDS_PER_HEAT = 7;
const HEATS_PER_SITTING = 4;
/** A result that straddles a threshold is measured again, and all of its rounds are judged together. */
const MOST_SITTINGS = 3;

const UNREPEATABLE =
  "It gave a wrong answer when timed, and the right one when asked again. Look for state that outlives a call, or a race.";

type Pair = [original: Player, attempt: Player];
type Setting = Pick<Conditions, "timed" | "onProgress" | "giveWay">;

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

/** Checks an attempt against the original and times the two in turns. Neither is trusted. See docs/challenges.md. */
export class Referee {
  private stage: Stage;
  private readonly heats: Round[][] = [];

  constructor(
    private readonly workshop: Workshop,
    private readonly language: Language,
    private readonly contest: Contest,
    private readonly builds: [original: Executable, attempt: Executable],
    private readonly setting: Setting,
  ) {
    this.stage = new Stage(workshop, "run");
  }

  async judge(): Promise<Grading> {
    const base = { status: "ok", message: "", diagnostics: [], failing: null, timing: null, machine: null } as const;
    const told = (grading: Partial<Grading> & Pick<Grading, "grade">): Grading => ({
      ...{ ...base, diagnostics: [], output: this.stage.output.text.replace(this.builds[1].chatter ?? "", "") },
      ...grading,
    });
    try {
      this.setting.onProgress({ phase: "checking" });
      await this.withPair((pair) => this.check(pair));
      if (!this.setting.timed) return told({ grade: "correct" });
      for (let sitting = 1; ; sitting++) {
        await this.sit(sitting);
        const timing = timingOf(this.heats, this.contest);
        if (isSettled(timing) || sitting === MOST_SITTINGS) return told({ grade: gradeOf(timing), timing });
      }
    } catch (error) {
      if (!(error instanceof Refutation)) throw error;
      const { failing, failure, message } = error;
      return failure
        ? ungraded(failure.outcome, { ...failure.evidence, failing })
        : told({ grade: "wrong", message, failing });
    } finally {
      this.stage.deadline.pause();
    }
  }

  private withPair(use: (pair: Pair) => Promise<void>): Promise<void> {
    const seat = { stage: this.stage, heat: this.heats.length, cores: this.workshop.cores.slice(-this.contest.cores) };
    return Player.during({ ...seat, executable: this.builds[0], role: "original" }, (original) =>
      Player.during({ ...seat, executable: this.builds[1], role: "attempt" }, (attempt) => use([original, attempt])),
    );
  }

  /** Smallest first, so that the failing input is as short as can be. */
  private async check(pair: Pair): Promise<void> {
    for (const size of this.contest.checked.toSorted((a, b) => a - b)) {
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
    const deal = freshDeal(this.contest.timed);
    const early = number % 2 === 1 ? await pair[1].play(deal) : undefined;
    const original = await pair[0].play(deal);
    const attempt = early ?? (await pair[1].play(deal));
    if (original.digest === attempt.digest) return { original, attempt };
    const failing = await this.compare(pair, deal);
    throw Object.assign(new Refutation({ ...failing, got: null }), { message: UNREPEATABLE });
  }

  private async sit(sitting: number): Promise<void> {
    this.stage.deadline.pause();
    const { deadline } = (this.stage = new Stage(this.workshop, "run"));
    // A slow attempt gets fewer rounds, and so a grade instead of a time limit.
    const shareMs = (deadline.seconds * 1000) / HEATS_PER_SITTING / 2;
    const expected = sitting * HEATS_PER_SITTING * ROUNDS_PER_HEAT;
    for (let heat = 0; heat < HEATS_PER_SITTING; heat++) {
      await this.withPair(async (pair) => {
        const start = deadline.elapsedMs;
        const spent = (): number => deadline.elapsedMs - start;
        do await this.round(pair, 0);
        while (spent() < Math.min(this.language.contestWarmUpMs, shareMs / 2));
        const rounds: Round[] = [];
        while (rounds.length < ROUNDS_PER_HEAT && (rounds.length < 2 || spent() < shareMs)) {
          const round = this.heats.length * ROUNDS_PER_HEAT + rounds.length;
          this.setting.onProgress({ phase: "measuring", round: round + 1, rounds: expected });
          rounds.push(await this.round(pair, round));
          await giveWay(this.stage, this.setting);
        }
        this.heats.push(rounds);
      });
    }
  }
}
