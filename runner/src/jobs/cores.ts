// Makes work wait for the machine's cores, which go to several compiles, or one measurement, or else an idle task.
import { Failure } from "../protocol/failure";
import { CoreUsage, type CoreUser, LONGEST_WAIT_MS, type MeasurementAttempt, type Waiter } from "./coreUsage";
import { type IdleTask, IdleTasks } from "./idleTasks";

/** It calls `pauseForCompiles` between turns. If that returns a promise, other work has the cores until the promise settles. */
type MeasuringWork<T> = (pauseForCompiles: () => Promise<void> | undefined) => Promise<T>;

/** The cores, as one job sees them. */
export interface Cores {
  compile<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T>;
  /** The result is always of cores that `work` had to itself. If a listing ran beside it, `work` is done again. */
  measure<T>(signal: AbortSignal, work: MeasuringWork<T>): Promise<T>;
}

const MOST_ATTEMPTS = 2;
/** Some of the rules depend on how long something has run, so they are applied again even if nothing has changed. */
const RECHECK_MS = 100;

const ALWAYS_DISTURBED =
  `Your code ran for over ${LONGEST_WAIT_MS / 1000} s at a stretch while other learners needed the machine, so its times ` +
  "would not have been true. Give it less to do in one run or one set-up, or try again when the site is quieter.";

export class CoreScheduler {
  private readonly usage: CoreUsage;
  private readonly idleTasks = new IdleTasks(() => this.advance());
  private timer: NodeJS.Timeout | undefined;

  constructor(coreCount: number) {
    this.usage = new CoreUsage(coreCount);
  }

  forUser(user: CoreUser): Cores {
    return {
      compile: (signal, work) => this.compile(user, signal, work),
      measure: (signal, work) => this.measure(user, signal, work),
    };
  }

  /** An idle task gets the cores only while nobody else wants them, and is stopped for a measurement. */
  whenIdle(key: string, task: IdleTask): void {
    this.idleTasks.add(key, task);
    this.advance();
  }

  idleTasksDone(): Promise<void> {
    return this.idleTasks.done();
  }

  close(): Promise<void> {
    return this.idleTasks.close();
  }

  private async compile<T>(user: CoreUser, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const compile = await this.waitForCores("compile", user, signal, () => this.usage.startCompile(user));
    try {
      return await work();
    } finally {
      this.usage.endCompile(compile);
      this.advance();
    }
  }

  /** A very long turn is usually a loop that never ends. That fails at its time limit, and is not tried again. */
  private async measure<T>(user: CoreUser, signal: AbortSignal, work: MeasuringWork<T>): Promise<T> {
    for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts += 1) {
      const attempt: MeasurementAttempt = { user, disturbed: false };
      const result = await this.measureOnce(attempt, signal, work);
      if (!attempt.disturbed) return result;
    }
    throw new Failure("unavailable", ALWAYS_DISTURBED, { cause: "disturbed" });
  }

  private async measureOnce<T>(attempt: MeasurementAttempt, signal: AbortSignal, work: MeasuringWork<T>): Promise<T> {
    const acquire = (): Promise<void> =>
      this.waitForCores("measure", attempt.user, signal, () => this.usage.startMeasuring(attempt));
    const release = (): void => {
      this.usage.stopMeasuring(attempt);
      this.advance();
    };
    const pauseForCompiles = (): Promise<void> | undefined => {
      this.usage.endTurn();
      if (!this.usage.mustPause()) return undefined;
      // It joins the queue before it lets go, so only the compiles that are waiting already get in first.
      const resumed = acquire();
      release();
      return resumed;
    };

    await acquire();
    try {
      return await work(pauseForCompiles);
    } finally {
      release();
    }
  }

  /** `onStart` records the new use at the moment of the decision, before any other waiter is considered. */
  private waitForCores<T>(use: Waiter["use"], user: CoreUser, signal: AbortSignal, onStart: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onAbort = (): void => {
        this.usage.accountForTime();
        this.usage.removeWaiter(waiter);
        reject(signal.reason as Error);
        this.advance();
      };
      const waiter: Waiter = {
        use,
        user,
        arrivedAt: performance.now(),
        start: () => {
          signal.removeEventListener("abort", onAbort);
          resolve(onStart());
        },
      };
      signal.addEventListener("abort", onAbort);
      this.usage.addWaiter(waiter);
      this.advance();
    });
  }

  /** Starts whatever may start. It is called after every change. */
  private advance(): void {
    const { usage, idleTasks } = this;
    clearTimeout(this.timer);
    usage.accountForTime();
    if (usage.isMeasurementWaiting) idleTasks.stop();

    let waiter = usage.next(idleTasks.isRunning);
    while (waiter) {
      usage.removeWaiter(waiter);
      waiter.start();
      waiter = usage.next(idleTasks.isRunning);
    }

    if (usage.hasWaiters) this.timer = setTimeout(() => this.advance(), RECHECK_MS);
    else if (!usage.isInUse) idleTasks.startNext();
  }
}
