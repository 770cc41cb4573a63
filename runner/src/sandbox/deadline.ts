/** A time limit that several sandboxes can share, and whose clock stops while the job is made to wait. */
export class Deadline {
  private readonly controller = new AbortController();
  private spentMs = 0;
  private since: number | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(readonly seconds: number) {
    this.resume();
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get elapsedMs(): number {
    return this.spentMs + (this.since === undefined ? 0 : performance.now() - this.since);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.spentMs = this.elapsedMs;
    this.since = undefined;
  }

  resume(): void {
    this.since = performance.now();
    this.timer = setTimeout(() => this.controller.abort(), this.seconds * 1000 - this.spentMs).unref();
  }
}
