// The line to one harness. The snippet can write to it too, so nothing that arrives is trusted.
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Message, type MessageOf } from "./messages";

export const LONGEST_LINE = 1 << 20;
const DYING_MS = 2000;

/** The process died, or said something that no harness would. */
export class Silence extends Error {
  constructor(readonly garbled: boolean) {
    super("A measuring process stopped answering.");
  }
}

export class Channel {
  private readonly chunks: AsyncIterator<string>;
  private buffered = "";

  constructor(
    private readonly stream: Duplex,
    private readonly exited: Promise<void>,
  ) {
    this.chunks = stream.setEncoding("utf8")[Symbol.asyncIterator]();
    // A child of the process may keep its end open.
    void exited.then(() => stream.destroy());
  }

  send(request: string): void {
    this.stream.write(`${request}\n`);
  }

  /** Tells the harness that there are no more requests. */
  close(): void {
    this.stream.end();
  }

  /** Gives a process that has closed its channel time to finish dying, so that we learn why. */
  async letDie({ garbled }: Silence): Promise<void> {
    if (!garbled) await Promise.race([this.exited, sleep(DYING_MS, undefined, { ref: false })]);
  }

  async line(): Promise<string> {
    while (!this.buffered.includes("\n")) {
      if (this.buffered.length > LONGEST_LINE) throw new Silence(true);
      const chunk = await this.chunks.next().catch(() => undefined);
      if (!chunk || chunk.done) throw new Silence(false);
      this.buffered += chunk.value;
    }
    const end = this.buffered.indexOf("\n");
    const line = this.buffered.slice(0, end);
    this.buffered = this.buffered.slice(end + 1);
    return line;
  }

  async receive<Type extends Message["type"]>(types: Type[]): Promise<MessageOf<Type>> {
    const line = await this.line();
    try {
      const message = Message.parse(JSON.parse(line));
      if (types.includes(message.type as Type)) return message as MessageOf<Type>;
    } catch {
      // Reported below.
    }
    throw new Silence(true);
  }
}
