// Who is using the cores, who is waiting, and the rules for who goes next. See docs/fair-shares.md.
import type { Lane } from "../protocol/workers";
import { ListingDebts } from "./listingDebts";

/** The job that is asking for the cores. */
export interface CoreUser {
  readonly learner: string;
  readonly lane: Lane;
}

/** One try at a measurement. */
export interface MeasurementAttempt {
  user: CoreUser;
  /** Whether another learner's listing ran beside one of its turns, so that its times cannot be used. */
  disturbed: boolean;
}

export interface Waiter {
  use: "compile" | "measure";
  user: CoreUser;
  arrivedAt: number;
  start(): void;
}

export interface Compile {
  user: CoreUser;
  startedAt: number;
  /** Whether it started while no measurement could have started anyway. */
  startedWhileBlocked: boolean;
  /** How long it has kept a measurement waiting. */
  delayedMs: number;
}

interface Measurement {
  attempt: MeasurementAttempt;
  /** When it last got the cores, at its start or after a pause. */
  resumedAt: number;
  turnStartedAt: number;
}

/** A measurement runs at least this long between pauses, so that a stream of compiles cannot starve it. */
const SHORTEST_STRETCH_MS = 250;
/** A compile that has run for this long may well run to the time limit, so listings stop waiting for it. */
const SLOW_COMPILE_MS = 2000;
/** How long a listing waits for one turn of another learner's measurement to end. */
export const LONGEST_WAIT_MS = 3000;
/** With no measurement for this long, there is nobody to owe time to. */
const FORGIVE_AFTER_MS = 1000;

function isSlow({ startedAt }: Compile): boolean {
  return performance.now() - startedAt >= SLOW_COMPILE_MS;
}

/** `accountForTime` is called before the state changes, so that all of the time it counts has passed in one state. */
export class CoreUsage {
  private readonly waiting = new Set<Waiter>();
  private readonly compiles = new Set<Compile>();
  private measurement: Measurement | undefined;
  private readonly debts = new ListingDebts();
  private accountedAt = performance.now();
  private lastMeasuredAt = -Infinity;

  constructor(private readonly coreCount: number) {}

  get hasWaiters(): boolean {
    return this.waiting.size > 0;
  }

  get isInUse(): boolean {
    return this.measurement !== undefined || this.compiles.size > 0;
  }

  get isMeasurementWaiting(): boolean {
    return !this.measurement && this.firstWaitingMeasurement() !== undefined;
  }

  addWaiter(waiter: Waiter): void {
    this.accountForTime();
    this.waiting.add(waiter);
  }

  removeWaiter(waiter: Waiter): void {
    this.waiting.delete(waiter);
  }

  startCompile(user: CoreUser): Compile {
    const compile = {
      user,
      startedAt: performance.now(),
      startedWhileBlocked: this.isMeasuringBlocked(),
      delayedMs: 0,
    };
    this.compiles.add(compile);
    if (this.measurement) this.measurement.attempt.disturbed = true;
    return compile;
  }

  endCompile(compile: Compile): void {
    this.accountForTime();
    this.compiles.delete(compile);
    // A quick compile that only filled a wait which something else had caused owes nothing.
    if (isSlow(compile) || !compile.startedWhileBlocked) this.debts.charge(compile.user.learner, compile.delayedMs);
  }

  startMeasuring(attempt: MeasurementAttempt): void {
    this.measurement = { attempt, resumedAt: performance.now(), turnStartedAt: performance.now() };
  }

  stopMeasuring(attempt: MeasurementAttempt): void {
    this.accountForTime();
    if (this.measurement?.attempt === attempt) this.measurement = undefined;
  }

  endTurn(): void {
    this.accountForTime();
    if (this.measurement) this.measurement.turnStartedAt = performance.now();
  }

  /** Whether the measurement, which is between two turns, has to give the cores to compiles. */
  mustPause(): boolean {
    if (!this.measurement) return false;
    if (this.compiles.size > 0) return true;
    if (performance.now() - this.measurement.resumedAt < SHORTEST_STRETCH_MS) return false;
    return [...this.waiting].some(({ use, user }) => use === "compile" && this.mayCompile(user));
  }

  /** The waiter that may start at once, if any: in order of arrival, but nobody waits for another learner's slow work. */
  next(isIdleTaskRunning: boolean): Waiter | undefined {
    const { measurement } = this;
    if (measurement) return [...this.waiting].find((waiter) => this.mayDisturb(measurement, waiter));

    let isBehindMeasurement = false;
    for (const waiter of this.waiting) {
      if (waiter.use === "measure") {
        if (this.compiles.size === 0 && !isIdleTaskRunning) return waiter;
        isBehindMeasurement = true;
      } else if (!isBehindMeasurement && this.mayCompile(waiter.user)) {
        return waiter;
      } else if (this.isMeasuringBlocked() && this.mayOvertake(waiter.user)) {
        return waiter;
      }
    }
    return undefined;
  }

  /** Counts the time since the last call, against the compiles that delayed a measurement or else off the debts. */
  accountForTime(): void {
    const now = performance.now();
    const elapsedMs = now - this.accountedAt;
    this.accountedAt = now;
    const users = [...this.waiting, ...this.compiles].map(({ user }) => user);
    if (this.measurement || users.some(({ lane }) => lane === "measurements")) this.lastMeasuredAt = now;

    if (this.isMeasurementWaiting) {
      for (const compile of this.compiles) compile.delayedMs += elapsedMs;
    } else if (now - this.lastMeasuredAt > FORGIVE_AFTER_MS) {
      this.debts.clear();
    } else {
      this.debts.repay(elapsedMs);
    }
  }

  /** Whether a listing has waited so long for one turn of the measurement that it runs beside that turn. */
  private mayDisturb({ attempt, turnStartedAt }: Measurement, { user, arrivedAt }: Waiter): boolean {
    if (user.learner === attempt.user.learner || !this.mayOvertake(user)) return false;
    // A disturbed attempt's times are thrown away, so a further wait for a long turn would save nothing.
    const waitingSince = attempt.disturbed ? turnStartedAt : Math.max(turnStartedAt, arrivedAt);
    return performance.now() - waitingSince >= LONGEST_WAIT_MS;
  }

  /** There is one place more than there are cores, which is kept for a learner who has no compile running. */
  private hasRoomFor(user: CoreUser): boolean {
    const places = this.isCompiling(user) ? this.coreCount : this.coreCount + 1;
    return this.compiles.size < places;
  }

  private mayCompile(user: CoreUser): boolean {
    if (!this.hasRoomFor(user)) return false;
    return user.lane === "measurements" || this.debts.owedMs(user.learner) === 0;
  }

  /**
   * Whether the job may go before a measurement. A learner whose last listing was itself slow may not, so a measurement
   * waits for each learner's slow listing only once.
   */
  private mayOvertake(user: CoreUser): boolean {
    if (user.lane !== "listings" || this.isCompiling(user)) return false;
    return this.hasRoomFor(user) && this.debts.owedMs(user.learner) < SLOW_COMPILE_MS;
  }

  private isCompiling({ learner }: CoreUser): boolean {
    return [...this.compiles].some(({ user }) => user.learner === learner);
  }

  /** Whether the next measurement could not start anyway, because of a slow compile or of its own learner's listing. */
  private isMeasuringBlocked(): boolean {
    const learner = this.firstWaitingMeasurement()?.user.learner;
    return [...this.compiles].some((compile) => isSlow(compile) || compile.user.learner === learner);
  }

  private firstWaitingMeasurement(): Waiter | undefined {
    return [...this.waiting].find(({ use }) => use === "measure");
  }
}
