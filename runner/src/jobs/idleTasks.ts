// Work that would speed up later jobs, done one task at a time while the machine is idle.

export type IdleTask = (signal: AbortSignal) => Promise<unknown>;

const MOST_PENDING = 256;

export class IdleTasks {
  /** By key, oldest first. A task stays here while it runs. */
  private readonly pending = new Map<string, IdleTask>();
  private current: { controller: AbortController; ended: Promise<void> } | undefined;
  private closed = false;

  constructor(private readonly onTaskEnded: () => void) {}

  get isRunning(): boolean {
    return this.current !== undefined;
  }

  /** A task with the key of a pending one replaces it, and becomes the newest. */
  add(key: string, task: IdleTask): void {
    this.pending.delete(key);
    this.pending.set(key, task);
    if (this.pending.size > MOST_PENDING) {
      const [oldestKey] = this.pending.keys();
      this.pending.delete(oldestKey as string);
    }
  }

  /** The newest task goes first, as it is the likeliest to be needed next. */
  startNext(): void {
    const newest = [...this.pending].at(-1);
    if (!newest || this.current || this.closed) return;
    const [key, task] = newest;
    const controller = new AbortController();
    // A task that fails only means that a later job does without it.
    const ended = task(controller.signal)
      .catch(() => undefined)
      .then(() => {
        if (!controller.signal.aborted) this.pending.delete(key);
        this.current = undefined;
        this.onTaskEnded();
      });
    this.current = { controller, ended };
  }

  /** The task that is stopped stays pending, and starts afresh later. */
  stop(): void {
    this.current?.controller.abort();
  }

  /** Settles when no task is running. */
  async done(): Promise<void> {
    while (this.current) await this.current.ended;
  }

  async close(): Promise<void> {
    this.closed = true;
    this.stop();
    await this.done();
  }
}
