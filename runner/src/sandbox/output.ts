// Collects what a job prints, over one or more sandboxes: the start, the very end, and how much there was.

const TAIL_BYTES = 4096;

export class Output {
  private readonly keptChunks: Buffer[] = [];
  private lastBytes = Buffer.alloc(0);
  private totalBytes = 0;

  constructor(
    private readonly keptBytes: number,
    readonly limitBytes: number,
  ) {}

  add(chunk: Buffer): void {
    const room = this.keptBytes - this.totalBytes;
    if (room > 0) this.keptChunks.push(chunk.subarray(0, room));
    this.totalBytes += chunk.length;
    this.lastBytes = Buffer.concat([this.lastBytes, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  get overflowed(): boolean {
    return this.totalBytes > this.limitBytes;
  }

  /** The start of the output, and a line that says how much more there was. */
  get text(): string {
    const droppedBytes = this.totalBytes - this.keptBytes;
    if (droppedBytes <= 0) return this.keptText;
    return `${this.keptText}\n[${droppedBytes} more bytes were not kept]\n`;
  }

  /** The end of the output, which says why a program died. */
  get tail(): string {
    return this.lastBytes.toString();
  }

  /** Returns a function that gives the `text` and `tail` of only what is printed after this call. */
  mark(): () => { text: string; tail: string } {
    const textStart = this.keptText.length;
    const bytesBefore = this.totalBytes;
    return () => {
      const bytesSince = this.totalBytes - bytesBefore;
      const tailStart = Math.max(0, this.lastBytes.length - bytesSince);
      return { text: this.text.slice(textStart), tail: this.lastBytes.subarray(tailStart).toString() };
    };
  }

  private get keptText(): string {
    return Buffer.concat(this.keptChunks).toString();
  }
}
