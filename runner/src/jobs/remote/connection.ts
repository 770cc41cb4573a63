// A connection to Valkey that reconnects by itself, and meanwhile fails at once instead of holding commands back.
import { Redis } from "ioredis";
import type { Logger } from "pino";
import type { QueueAddress } from "./address";

/** A socket that has been cut without notice is given up after this long without an answer. */
const SOCKET_TIMEOUT_MS = 10_000;
/** How Valkey and OpenSSL say that the password or the TLS settings are wrong. Trying again would not help. */
const WRONG_SETTINGS = /WRONGPASS|NOAUTH|NOPERM|certificate|wrong version number|without any password/i;

export class ValkeyConnection {
  readonly commands: Redis;
  /** A socket that has subscribed can send no other command, so there are two. */
  private readonly subscriber: Redis;
  private isSubscribed = false;
  private lastError = "";

  constructor(
    readonly address: QueueAddress,
    private readonly log: Logger,
  ) {
    this.commands = new Redis({
      ...address.options,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      autoResubscribe: false,
      lazyConnect: true,
      socketTimeout: SOCKET_TIMEOUT_MS,
    });
    this.subscriber = this.commands.duplicate();
    this.commands.on("error", (error: Error) => this.logError(error));
    this.subscriber.on("error", (error: Error) => this.logError(error));
  }

  get isUp(): boolean {
    return this.isSubscribed && this.commands.status === "ready";
  }

  /** Settles after the first try. It throws only if Valkey is there and the settings are wrong. */
  async open(channels: string[], onMessage: (text: string, channel: string) => void): Promise<void> {
    let subscribing = Promise.resolve();
    this.subscriber.on("message", (channel: string, text: string) => onMessage(text, channel));
    this.subscriber.on("ready", () => {
      subscribing = this.subscribe(channels);
    });
    this.subscriber.on("close", () => {
      this.isSubscribed = false;
    });
    await Promise.allSettled([this.commands.connect(), this.subscriber.connect()]);
    await subscribing;
    if (WRONG_SETTINGS.test(this.lastError)) {
      this.close();
      throw new Error(`The queue at ${this.address.shown} refused the connection: ${this.lastError}`);
    }
  }

  /** A message that cannot be sent is dropped. */
  async publish(channel: string, message: object): Promise<void> {
    await this.commands.publish(channel, JSON.stringify(message)).catch(() => undefined);
  }

  /** Gives both sockets something to answer, as an idle socket never times out. */
  ping(): void {
    this.commands.ping().catch(() => undefined);
    this.subscriber.ping().catch(() => undefined);
  }

  /** Logs an error, unless it is the same as the last. */
  logError(error: Error): void {
    const text = error.message || String((error as NodeJS.ErrnoException).code);
    if (text !== this.lastError) this.log.warn({ queue: this.address.shown, error: text }, "trouble with the queue");
    this.lastError = text;
  }

  close(): void {
    this.commands.disconnect();
    this.subscriber.disconnect();
  }

  private async subscribe(channels: string[]): Promise<void> {
    try {
      await this.subscriber.subscribe(...channels);
      this.isSubscribed = true;
      this.lastError = "";
      this.log.info({ queue: this.address.shown }, "connected to the queue");
    } catch (error) {
      this.logError(error as Error);
    }
  }
}
