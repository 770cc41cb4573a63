import type { Duplex } from "node:stream";
import * as z from "zod";

const LONGEST_LINE = 1 << 20;

const Message = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("ready"),
    benchmarks: z.array(z.object({ family: z.string(), args: z.string(), threads: z.int() })).default([]),
  }),
  z.object({
    type: z.literal("sample"),
    ns: z.number().min(0),
    checksum: z.string().max(400).nullable(),
    /** How much work a sample is, which saves the next process from finding out. */
    size: z.int().default(0),
    settled: z.boolean().default(true),
  }),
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
    exited: Promise<void>,
  ) {
    this.chunks = stream.setEncoding("utf8")[Symbol.asyncIterator]();
    // A child of the process may keep its end open.
    void exited.then(() => stream.destroy());
  }

  send(requests: string[]): void {
    this.stream.write(requests.map((request) => `${request}\n`).join(""));
  }

  async receive<T extends Message["type"]>(types: T[], during?: string): Promise<Extract<Message, { type: T }>> {
    while (!this.buffered.includes("\n")) {
      if (this.buffered.length > LONGEST_LINE) throw new Silence(this, true, during);
      const chunk = await this.chunks.next().catch(() => undefined);
      if (!chunk || chunk.done) throw new Silence(this, false, during);
      this.buffered += chunk.value;
    }
    const end = this.buffered.indexOf("\n");
    const line = this.buffered.slice(0, end);
    this.buffered = this.buffered.slice(end + 1);
    try {
      const message = Message.parse(JSON.parse(line));
      if (types.includes(message.type as T)) return message as Extract<Message, { type: T }>;
    } catch {
      // Reported below.
    }
    throw new Silence(this, true, during);
  }
}
