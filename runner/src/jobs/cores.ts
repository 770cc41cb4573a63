// Decides who may use the machine's cores: several compiles, or one measurement. See "Fair shares" in docs/runner.md.
import { Failure } from "../protocol/failure";
import type { Lane } from "../protocol/workers";
import { IdleTasks } from "./idleTasks";

/** It calls `giveWay` between turns, and waits for what that returns. */
type Measuring<T> = (giveWay: () => Promise<void> | undefined) => Promise<T>;

/** The cores, as one job sees them. */
export interface Cores {
  compile<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T>;
  /** The result is always of cores that `work` had to itself. If a listing ran beside it, `work` is done again. */
  measure<T>(signal: AbortSignal, work: Measuring<T>): Promise<T>;
}

/** The job that is asking. */
export interface CoreUser {
  readonly learner: string;
  readonly lane: Lane;
}

/** One try at a measurement. */
interface Attempt {
  user: CoreUser;
  /** Whether another learner's listing ran beside one of its turns. */
  hadCompany: boolean;
}

interface Waiter {
  use: "compile" | "measure";
  user: CoreUser;
  arrivedAt: number;
  start(): void;
}

interface Compile {
  user: CoreUser;
  startedAt: number;
  /** Whether it started while measurements were held up anyway. */
  wentAhead: boolean;
  /** How long it has kept a measurement waiting. */
  delayedMs: number;
}

/** A measurement runs at least this long between pauses, so that a stream of compiles cannot starve it. */
const SLICE_MS = 250;
/** A compile that has run for this long may well run to the time limit, so listings no longer wait for it. */
const SLOW_MS = 2000;
/** How long a listing waits for one turn of another learner's measurement to end. */
const LONGEST_WAIT_MS = 3000;
const MOST_ATTEMPTS = 2;
/** With no measurement for this long, there is nobody to owe time to. */
const IDLE_MS = 1000;
const LOOK_AGAIN_MS = 100;

const NO_QUIET_STRETCH =
  `Your code ran for over ${LONGEST_WAIT_MS / 1000} s at a stretch while other learners needed the machine, so its times ` +
  "would not have been true. Give it less to do in one run or one set-up, or try again when the site is quieter.";

export class CoreScheduler {
  private readonly waiting: Waiter[] = [];
  private readonly compiles = new Set<Compile>();
  private measurement: { attempt: Attempt; startedAt: number; turnStartedAt: number } | undefined;
  private readonly idleTasks = new IdleTasks(() => this.advance());
  /** By learner: for how long their listings must now leave the cores to measurements. */
  private readonly owedMs = new Map<string, number>();
  private accountedAt = performance.now();
  private lastMeasuredAt = -Infinity;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly count: number) {}

  forUser(user: CoreUser): Cores {
    return {
      compile: (signal, work) => this.compile(user, signal, work),
      measure: (signal, work) => this.measure(user, signal, work),
    };
  }

  /** Chores get the cores only while nobody else wants them, and are stopped for a measurement. */
  whenIdle(key: string, work: (signal: AbortSignal) => Promise<unknown>): void {
    this.idleTasks.offer(key, work);
    this.advance();
  }

  idleTasksDone(): Promise<void> {
    return this.idleTasks.done();
  }

  close(): Promise<void> {
    return this.idleTasks.close();
  }

  private async compile<T>(user: CoreUser, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const compile = await this.wait("compile", user, signal, () => {
      const started = { user, startedAt: performance.now(), wentAhead: this.isHeldUp(), delayedMs: 0 };
      this.compiles.add(started);
      if (this.measurement) this.measurement.attempt.hadCompany = true;
      return started;
    });
    try {
      return await work();
    } finally {
      this.account();
      this.compiles.delete(compile);
      if (isSlow(compile) || !compile.wentAhead) {
        this.owedMs.set(user.learner, Math.max(this.owedBy(user), compile.delayedMs));
      }
      this.advance();
    }
  }

  /** A very long turn is usually a loop that never ends. That fails at its time limit, and is not tried again. */
  private async measure<T>(user: CoreUser, signal: AbortSignal, work: Measuring<T>): Promise<T> {
    for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts += 1) {
      const attempt: Attempt = { user, hadCompany: false };
      const result = await this.attempt(attempt, signal, work);
      if (!attempt.hadCompany) return result;
    }
    throw new Failure("unavailable", NO_QUIET_STRETCH, { cause: "busy" });
  }

  private async attempt<T>(attempt: Attempt, signal: AbortSignal, work: Measuring<T>): Promise<T> {
    const acquire = (): Promise<void> =>
      this.wait("measure", attempt.user, signal, () => {
        this.measurement = { attempt, startedAt: performance.now(), turnStartedAt: performance.now() };
      });
    const release = (): void => {
      this.account();
      if (this.measurement?.attempt === attempt) this.measurement = undefined;
      this.advance();
    };
    await acquire();
    try {
      return await work(() => {
        if (!this.endTurn()) return undefined;
        const back = acquire();
        release();
        return back;
      });
    } finally {
      release();
    }
  }

  /** Returns whether the measurement has to pause. */
  private endTurn(): boolean {
    if (!this.measurement) return false;
    this.account();
    this.measurement.turnStartedAt = performance.now();
    if (this.compiles.size > 0) return true;
    if (performance.now() - this.measurement.startedAt < SLICE_MS) return false;
    return this.waiting.some(({ use, user }) => use === "compile" && this.hasTurn(user));
  }

  private wait<T>(use: Waiter["use"], user: CoreUser, signal: AbortSignal, start: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.account();
        this.waiting.splice(this.waiting.indexOf(waiter), 1);
        reject(signal.reason as Error);
        this.advance();
      };
      const waiter: Waiter = {
        use,
        user,
        arrivedAt: performance.now(),
        start: () => {
          signal.removeEventListener("abort", leave);
          resolve(start());
        },
      };
      signal.addEventListener("abort", leave);
      this.account();
      this.waiting.push(waiter);
      this.advance();
    });
  }

  private advance(): void {
    clearTimeout(this.timer);
    this.account();
    if (this.isMeasurementWaiting()) this.idleTasks.stop();
    for (let next = this.next(); next; next = this.next()) {
      this.waiting.splice(this.waiting.indexOf(next), 1);
      next.start();
    }
    if (this.waiting.length > 0) this.timer = setTimeout(() => this.advance(), LOOK_AGAIN_MS);
    else if (!this.measurement && this.compiles.size === 0) this.idleTasks.startNext();
  }

  /** In order of arrival, except that nobody waits for another learner's slow work to end. */
  private next(): Waiter | undefined {
    if (this.measurement) return this.waiting.find((waiter) => this.mayRunBesideTurn(waiter));
    let behindMeasurement = false;
    for (const waiter of this.waiting) {
      if (waiter.use === "measure") {
        if (this.compiles.size === 0 && !this.idleTasks.running) return waiter;
        behindMeasurement = true;
      } else if (!behindMeasurement && this.hasTurn(waiter.user)) {
        return waiter;
      } else if (this.isHeldUp() && this.mayGoAhead(waiter.user)) {
        return waiter;
      }
    }
    return undefined;
  }

  private mayRunBesideTurn({ user, arrivedAt }: Waiter): boolean {
    if (!this.measurement) return false;
    const { attempt, turnStartedAt } = this.measurement;
    if (user.learner === attempt.user.learner || !this.mayGoAhead(user)) return false;
    // The times of an attempt that has had company are thrown away, so a further wait for a long turn would save nothing.
    const waitingSince = attempt.hadCompany ? turnStartedAt : Math.max(turnStartedAt, arrivedAt);
    return performance.now() - waitingSince >= LONGEST_WAIT_MS;
  }

  /** There is one place more than there are cores, which is kept for a learner who has no compile running. */
  private hasRoom(user: CoreUser): boolean {
    return this.compiles.size < (this.isCompiling(user) ? this.count : this.count + 1);
  }

  private hasTurn(user: CoreUser): boolean {
    return this.hasRoom(user) && (user.lane === "measurements" || this.owedBy(user) === 0);
  }

  /** A learner whose listing was itself slow may not, so a measurement waits for each learner's slow one only once. */
  private mayGoAhead(user: CoreUser): boolean {
    return user.lane === "listings" && this.hasRoom(user) && !this.isCompiling(user) && this.owedBy(user) < SLOW_MS;
  }

  private isCompiling({ learner }: CoreUser): boolean {
    return [...this.compiles].some(({ user }) => user.learner === learner);
  }

  /** Whether a measurement could not start anyway, because of a slow compile or of its own learner's listing. */
  private isHeldUp(): boolean {
    const learner = this.waiting.find(({ use }) => use === "measure")?.user.learner;
    return [...this.compiles].some((compile) => isSlow(compile) || compile.user.learner === learner);
  }

  private isMeasurementWaiting(): boolean {
    return !this.measurement && this.waiting.some(({ use }) => use === "measure");
  }

  private owedBy({ learner }: CoreUser): number {
    return this.owedMs.get(learner) ?? 0;
  }

  /** Books the time since the last call. It is called before anything changes, so that time passed in one state. */
  private account(): void {
    const now = performance.now();
    const elapsedMs = now - this.accountedAt;
    this.accountedAt = now;
    if (this.measurement || [...this.waiting, ...this.compiles].some(({ user }) => user.lane === "measurements")) {
      this.lastMeasuredAt = now;
    }
    if (this.isMeasurementWaiting()) {
      for (const compile of this.compiles) compile.delayedMs += elapsedMs;
      return;
    }
    for (const [learner, owedMs] of this.owedMs) {
      if (owedMs <= elapsedMs || now - this.lastMeasuredAt > IDLE_MS) this.owedMs.delete(learner);
      else this.owedMs.set(learner, owedMs - elapsedMs);
    }
  }
}

function isSlow({ startedAt }: Compile): boolean {
  return performance.now() - startedAt >= SLOW_MS;
}
