// Keeps a time limit that several sandboxes can share, and whose clock stops while the job is made to wait.

export class Deadline {
  private readonly controller = new AbortController();
  private spentMs = 0;
  /** Undefined while it is paused. */
  private resumedAt: number | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(readonly seconds: number) {
    this.resume();
  }

  /** Aborts when the time is up. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get elapsedMs(): number {
    if (this.resumedAt === undefined) return this.spentMs;
    return this.spentMs + (performance.now() - this.resumedAt);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.spentMs = this.elapsedMs;
    this.resumedAt = undefined;
  }

  resume(): void {
    this.resumedAt = performance.now();
    const remainingMs = this.seconds * 1000 - this.spentMs;
    this.timer = setTimeout(() => this.controller.abort(), remainingMs).unref();
  }
}
