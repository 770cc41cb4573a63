// Exchanges lines with one harness. The snippet can write to the channel too, so nothing that arrives is trusted.
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Message, type MessageOf, parseLine } from "./messages";

export const MAX_LINE_LENGTH = 1 << 20;
/** How long a process may take to exit after it has closed its channel. */
const EXIT_WAIT_MS = 2000;

/** `closed` is usually a process that died. `garbled` is one that sent something that no harness would. */
export class ChannelError extends Error {
  constructor(readonly reason: "closed" | "garbled") {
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

  /** Gives a process that has closed its channel time to exit, so that its exit status can say why. */
  async waitForExit({ reason }: ChannelError): Promise<void> {
    if (reason === "garbled") return;
    await Promise.race([this.exited, sleep(EXIT_WAIT_MS, undefined, { ref: false })]);
  }

  async readLine(): Promise<string> {
    while (!this.buffered.includes("\n")) {
      if (this.buffered.length > MAX_LINE_LENGTH) throw new ChannelError("garbled");
      const chunk = await this.chunks.next().catch(() => undefined);
      if (!chunk || chunk.done) throw new ChannelError("closed");
      this.buffered += chunk.value;
    }
    const end = this.buffered.indexOf("\n");
    const line = this.buffered.slice(0, end);
    this.buffered = this.buffered.slice(end + 1);
    return line;
  }

  /** The next message, which must be of one of those types. */
  async receive<Type extends Message["type"]>(types: Type[]): Promise<MessageOf<Type>> {
    const message = parseLine(Message, await this.readLine());
    if (!message || !types.includes(message.type as Type)) throw new ChannelError("garbled");
    return message as MessageOf<Type>;
  }
}
