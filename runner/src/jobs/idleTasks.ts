// Work that would speed up later jobs, done one piece at a time while the machine is idle.
type Chore = (signal: AbortSignal) => Promise<unknown>;

const MOST_CHORES = 256;

export class IdleTasks {
  private readonly offered = new Map<string, Chore>();
  private current: { controller: AbortController; ended: Promise<void> } | undefined;
  private closed = false;

  constructor(private readonly onEnded: () => void) {}

  get running(): boolean {
    return this.current !== undefined;
  }

  offer(key: string, work: Chore): void {
    this.offered.delete(key);
    this.offered.set(key, work);
    const [oldest = key] = this.offered.keys();
    if (this.offered.size > MOST_CHORES) this.offered.delete(oldest);
  }

  /** The latest offer is done first: it is the likeliest to be needed next. */
  startNext(): void {
    const [key, work] = [...this.offered].at(-1) ?? [];
    if (key === undefined || !work || this.current || this.closed) return;
    const controller = new AbortController();
    // A chore that fails only means that a later job does without it.
    const ended = work(controller.signal)
      .catch(() => undefined)
      .then(() => {
        if (!controller.signal.aborted) this.offered.delete(key);
        this.current = undefined;
        this.onEnded();
      });
    this.current = { controller, ended };
  }

  /** The chore that is stopped stays on offer. */
  stop(): void {
    this.current?.controller.abort();
  }

  /** Settles when no chore is running. */
  async done(): Promise<void> {
    while (this.current) await this.current.ended;
  }

  async close(): Promise<void> {
    this.closed = true;
    this.stop();
    await this.done();
  }
}
