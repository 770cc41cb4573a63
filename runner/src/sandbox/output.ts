const TAIL_BYTES = 4096;

/** What a job printed, over one or more sandboxes: the start, the very end, and how much there was. */
export class Output {
  private readonly kept: Buffer[] = [];
  private end = Buffer.alloc(0);
  private total = 0;

  constructor(
    private readonly keptBytes: number,
    readonly limitBytes: number,
  ) {}

  add(chunk: Buffer): void {
    const room = this.keptBytes - this.total;
    if (room > 0) this.kept.push(chunk.subarray(0, room));
    this.total += chunk.length;
    this.end = Buffer.concat([this.end, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  get overflowed(): boolean {
    return this.total > this.limitBytes;
  }

  get text(): string {
    const dropped = this.total - this.keptBytes;
    return Buffer.concat(this.kept).toString() + (dropped > 0 ? `\n[${dropped} more bytes were not kept]\n` : "");
  }

  /** Returns how to get what is printed from now on: its start, as far as that is kept, and its last words. */
  mark(): () => { text: string; tail: string } {
    const from = Buffer.concat(this.kept).toString().length;
    const before = this.total;
    return () => ({
      text: this.text.slice(from),
      tail: this.end.subarray(Math.max(0, this.end.length - (this.total - before))).toString(),
    });
  }

  /** The last words, which say why a program died. */
  get tail(): string {
    return this.end.toString();
  }
}
