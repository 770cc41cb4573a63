import { FEWEST_PROCESSES, FEWEST_ROUNDS } from "../../statistics/comparisons";
import type { MeasuringPlan } from "../language";

/** The share of the time limit that is planned for. The rest is for a round that takes longer than the last. */
const USABLE = 0.8;
/** How far past the budget a pass may go that a verdict does not need. */
const OVERRUN = 1.1;
const FEWEST_ROUNDS_PER_PASS = 2;
/** Where set-up is slow, rounds are few. They are spread over more processes, as independent samples say the most. */
export const MOST_SLOW_PASSES = 12;
/** Rounds get at least this much of a heat's even share, however long warming up took. */
const LEAST_FOR_ROUNDS = 0.2;

interface Clock {
  readonly seconds: number;
  readonly elapsedMs: number;
}

/** Decides how many passes and rounds there are. It sees only the clock, so stopping cannot favour a result. */
export class Budget {
  private readonly usableMs: number;
  private readonly aimMs: number;
  private passStartedAt = 0;

  constructor(
    private readonly plan: Pick<MeasuringPlan, "passes" | "roundsPerPass" | "budgetMs">,
    private readonly clock: Clock,
  ) {
    this.usableMs = clock.seconds * 1000 * USABLE;
    this.aimMs = Math.min(plan.budgetMs, this.usableMs);
  }

  get spent(): boolean {
    return this.clock.elapsedMs > this.usableMs;
  }

  /** Sizing a benchmark calls it at least twice, so those that are sized by now will have time for a round. */
  get spentOnSizing(): boolean {
    return this.clock.elapsedMs > this.usableMs / 2;
  }

  /** Asked at the end of each pass. The next is expected to take as long as the last. */
  allowsPass(done: number, slow = false): boolean {
    const now = this.clock.elapsedMs;
    const wouldEndAt = 2 * now - this.passStartedAt;
    this.passStartedAt = now;
    const allowedMs =
      done < (slow ? FEWEST_ROUNDS : FEWEST_PROCESSES) ? this.usableMs : Math.min(this.aimMs * OVERRUN, this.usableMs);
    return done < (slow ? MOST_SLOW_PASSES : this.plan.passes) && wouldEndAt < allowedMs;
  }

  /** The numbers of the rounds of the heat at `position`, of `heats` in all, which began at `since` on the clock. */
  *rounds(position: number, heats: number, since: number, slow = false): Generator<number> {
    const start = this.clock.elapsedMs;
    const shareEndsAt = since + (this.aimMs - since) / Math.max(1, heats - position);
    const endsAt = Math.max(shareEndsAt, start + (LEAST_FOR_ROUNDS * this.aimMs) / heats);
    for (let round = 0; round < this.plan.roundsPerPass; round++) {
      const now = this.clock.elapsedMs;
      const nextEndsAt = now + (now - start) / round;
      if (
        round > 0 &&
        nextEndsAt > (round < FEWEST_ROUNDS_PER_PASS && !slow ? this.usableMs : Math.min(endsAt, this.usableMs))
      )
        return;
      yield round;
    }
  }
}
