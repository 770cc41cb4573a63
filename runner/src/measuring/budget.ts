// Decides how many passes there is time for. It sees only the clock, so stopping cannot favour a result.
import type { MeasuringPlan } from "../languages/language";
import { FEWEST_PROCESSES } from "../statistics/comparisons";

/** The share of the time limit that is planned for. The rest is for a pass that takes longer than the last. */
const USABLE = 0.8;
/** How far past the budget a pass may go that a verdict does not need. */
const OVERRUN = 1.1;

interface Clock {
  readonly seconds: number;
  readonly elapsedMs: number;
}

export class Budget {
  readonly usableMs: number;
  private passStartedAt: number;

  constructor(
    private readonly plan: Pick<MeasuringPlan, "rounds" | "budgetMs">,
    private readonly clock: Clock,
  ) {
    this.usableMs = clock.seconds * 1000 * USABLE;
    this.passStartedAt = clock.elapsedMs;
  }

  get spent(): boolean {
    return this.clock.elapsedMs > this.usableMs;
  }

  /** A pass calls a slow benchmark about as often as sizing does, so those that are sized by now have time for one. */
  get spentOnSizing(): boolean {
    return this.clock.elapsedMs > this.usableMs / 3;
  }

  /** Asked at the end of each pass. The next is expected to take as long as the last, less `shorterByMs`. */
  allowsPass(done: number, shorterByMs = 0): boolean {
    const now = this.clock.elapsedMs;
    const wouldEndAt = now + Math.max(0, now - this.passStartedAt - shorterByMs);
    this.passStartedAt = now;
    const allowedMs = done < FEWEST_PROCESSES ? this.usableMs : Math.min(this.plan.budgetMs * OVERRUN, this.usableMs);
    return done < this.plan.rounds && wouldEndAt < allowedMs;
  }
}
