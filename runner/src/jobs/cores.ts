type Use = "compile" | "measure";

interface Waiter {
  use: Use;
  admit(): void;
}

/** A measurement runs at least this long between pauses, so that a stream of compiles cannot starve it. */
const SLICE_MS = 250;
const MOST_CHORES = 256;

/**
 * Who may use the machine's cores: several compiles, or one measurement alone, in order of arrival. Chores get them
 * only while nobody else wants them, and are stopped when somebody does.
 */
export class Cores {
  private readonly waiting: Waiter[] = [];
  private compiling = 0;
  private measuringSince: number | undefined;
  private readonly chores = new Map<string, (signal: AbortSignal) => Promise<unknown>>();
  private chore: { controller: AbortController; ended: Promise<void> } | undefined;
  private closed = false;

  constructor(private readonly count: number) {}

  async compile<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    await this.acquire("compile", signal);
    try {
      return await work();
    } finally {
      this.compiling -= 1;
      this.admit();
    }
  }

  /** `work` calls `giveWay` between turns, and waits for what it returns. */
  async measure<T>(signal: AbortSignal, work: (giveWay: () => Promise<void> | undefined) => Promise<T>): Promise<T> {
    await this.acquire("measure", signal);
    let holding = true;
    const release = (): void => {
      holding = false;
      this.measuringSince = undefined;
      this.admit();
    };
    try {
      return await work(() => {
        const due = performance.now() - (this.measuringSince ?? 0) >= SLICE_MS;
        if (!due || this.waiting[0]?.use !== "compile") return undefined;
        const back = this.acquire("measure", signal);
        release();
        return back.then(() => void (holding = true));
      });
    } finally {
      if (holding) release();
    }
  }

  /** The latest offer is done first: it is the likeliest to be needed next. */
  whenIdle(key: string, work: (signal: AbortSignal) => Promise<unknown>): void {
    this.chores.delete(key);
    this.chores.set(key, work);
    const [oldest = key] = this.chores.keys();
    if (this.chores.size > MOST_CHORES) this.chores.delete(oldest);
    this.admit();
  }

  /** Settles when no chore is running. */
  async choresDone(): Promise<void> {
    while (this.chore) await this.chore.ended;
  }

  async close(): Promise<void> {
    this.closed = true;
    this.chore?.controller.abort();
    await this.choresDone();
  }

  private acquire(use: Use, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiter), 1);
        reject(signal.reason as Error);
        this.admit();
      };
      const waiter: Waiter = {
        use,
        admit: () => {
          signal.removeEventListener("abort", leave);
          resolve();
        },
      };
      signal.addEventListener("abort", leave);
      this.waiting.push(waiter);
      this.admit();
    });
  }

  private admit(): void {
    while (this.measuringSince === undefined) {
      const [next] = this.waiting;
      if (!next) return this.startChore();
      if (next.use === "measure") this.chore?.controller.abort();
      if (next.use === "measure" ? this.compiling > 0 || this.chore : this.compiling >= this.count) return;
      if (next.use === "measure") this.measuringSince = performance.now();
      else this.compiling += 1;
      this.waiting.shift();
      next.admit();
    }
  }

  private startChore(): void {
    const [key, work] = [...this.chores].at(-1) ?? [];
    if (key === undefined || !work || this.chore || this.compiling > 0 || this.closed) return;
    const controller = new AbortController();
    // A chore that fails only means that a later job does without it.
    const ended = work(controller.signal)
      .catch(() => undefined)
      .then(() => {
        if (!controller.signal.aborted) this.chores.delete(key);
        this.chore = undefined;
        this.admit();
      });
    this.chore = { controller, ended };
  }
}
