// Decides how many rounds there is time for. It sees only the clock, so stopping cannot favour a result.
import type { MeasuringPlan } from "../languages/language";
import { MIN_PROCESSES } from "../statistics/comparisons";

/** The share of the time limit that is planned for. The rest is for a round that takes longer than the last. */
const USABLE_SHARE = 0.8;
/** How far past the budget a round may go that a verdict does not need. */
const OVERRUN_FACTOR = 1.1;

interface Clock {
  /** The time limit. */
  readonly seconds: number;
  readonly elapsedMs: number;
}

export class Budget {
  readonly usableMs: number;
  private roundStartedAtMs: number;

  constructor(
    private readonly plan: Pick<MeasuringPlan, "rounds" | "budgetMs">,
    private readonly clock: Clock,
  ) {
    this.usableMs = clock.seconds * 1000 * USABLE_SHARE;
    this.roundStartedAtMs = clock.elapsedMs;
  }

  get isSpent(): boolean {
    return this.clock.elapsedMs > this.usableMs;
  }

  /** A round calls a slow benchmark about as often as sizing does, so those that are sized by now have time for one. */
  get isSpentForSizing(): boolean {
    return this.clock.elapsedMs > this.usableMs / 3;
  }

  /** Call it once, at the end of each round. The next is expected to take as long as the last, less `shorterByMs`. */
  allowsAnotherRound(roundsDone: number, shorterByMs = 0): boolean {
    const nowMs = this.clock.elapsedMs;
    const wouldEndAtMs = nowMs + Math.max(0, nowMs - this.roundStartedAtMs - shorterByMs);
    this.roundStartedAtMs = nowMs;
    const verdictNeedsIt = roundsDone < MIN_PROCESSES;
    const allowedMs = verdictNeedsIt ? this.usableMs : Math.min(this.plan.budgetMs * OVERRUN_FACTOR, this.usableMs);
    return roundsDone < this.plan.rounds && wouldEndAtMs < allowedMs;
  }
}
