import type { Duplex } from "node:stream";
import * as z from "zod";
import { Costs } from "../../protocol/results";

export const LONGEST_LINE = 1 << 20;

const Ready = z.object({
  type: z.literal("ready"),
  benchmarks: z
    .array(
      z.object({
        family: z.string().max(2000),
        args: z.string().max(2000),
        threads: z.int(),
        /** Its settings that the runner's method takes the place of. */
        overridden: z.array(z.enum(["MinTime", "MinWarmUpTime", "Iterations", "Repetitions", "Complexity"])).max(5),
      }),
    )
    .default([]),
  canCount: z.boolean().default(false),
});
export type Ready = z.infer<typeof Ready>;

const Sample = z.object({
  type: z.literal("sample"),
  ns: z.number().min(0),
  checksum: z.string().max(400).nullable(),
  counters: z.array(z.tuple([z.string().max(200), z.number().nullable()])).max(16),
  /** How much work a sample is, which saves the next process from finding out. */
  size: z.int().default(0),
  /** Whether set-up takes so long that no call should be spent on warming up. */
  slow: z.boolean().default(false),
  /** Whether short samples were unlike a long one, so that `size` is that of the long one. */
  lengthened: z.boolean().default(false),
  settled: z.boolean().default(true),
  core: z.int().default(-1),
  /** How many were seen working at once. */
  threads: z.int().max(1e6).default(1),
  /** Whether it had to wait for a core. */
  disturbed: z.boolean(),
  /** Totals over that many operations. */
  costs: z
    .object({ source: Costs.shape.source, operations: z.number().positive(), counts: Costs.omit({ source: true }) })
    .optional(),
});
export type Sample = z.infer<typeof Sample>;

const Message = z.discriminatedUnion("type", [
  Ready,
  Sample,
  z.object({ type: z.literal("error"), message: z.string().max(2000) }),
]);
export type Message = z.infer<typeof Message>;

/** The process died, or said something that no harness would. */
export class Silence extends Error {
  constructor(
    readonly channel: Channel,
    readonly garbled: boolean,
    /** The benchmark that was running. */
    readonly during?: string,
  ) {
    super("A measuring process stopped answering.");
  }
}

/** The line to one harness. The snippet can write to it too, so nothing that arrives is trusted. */
export class Channel {
  private readonly chunks: AsyncIterator<string>;
  private buffered = "";

  constructor(
    private readonly stream: Duplex,
    readonly command: number,
    private readonly exited: Promise<void>,
  ) {
    this.chunks = stream.setEncoding("utf8")[Symbol.asyncIterator]();
    // A child of the process may keep its end open.
    void exited.then(() => stream.destroy());
  }

  send(requests: string[]): void {
    this.stream.write(requests.map((request) => `${request}\n`).join(""));
  }

  /** Settles once the harness has seen that there are no more requests, and has ended. */
  close(): Promise<void> {
    this.stream.end();
    return this.exited;
  }

  async line(during?: string): Promise<string> {
    while (!this.buffered.includes("\n")) {
      if (this.buffered.length > LONGEST_LINE) throw new Silence(this, true, during);
      const chunk = await this.chunks.next().catch(() => undefined);
      if (!chunk || chunk.done) throw new Silence(this, false, during);
      this.buffered += chunk.value;
    }
    const end = this.buffered.indexOf("\n");
    const line = this.buffered.slice(0, end);
    this.buffered = this.buffered.slice(end + 1);
    return line;
  }

  async receive<T extends Message["type"]>(types: T[], during?: string): Promise<Extract<Message, { type: T }>> {
    const line = await this.line(during);
    try {
      const message = Message.parse(JSON.parse(line));
      if (types.includes(message.type as T)) return message as Extract<Message, { type: T }>;
    } catch {
      // Reported below.
    }
    throw new Silence(this, true, during);
  }
}
