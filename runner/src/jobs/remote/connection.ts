import { readFileSync } from "node:fs";
import { Redis, type RedisOptions } from "ioredis";
import type { Logger } from "pino";
import { messageOf } from "../../protocol/failure";

const RETRY_MS = 500;
/** A connection that has been cut without a word is given up after this long without an answer. */
const SILENCE_MS = 10_000;
/** Trying again would not help. */
const REFUSED = /WRONGPASS|NOAUTH|NOPERM|certificate|wrong version number|without any password/i;

export interface QueueAddress {
  /** Without its password. */
  shown: string;
  options: Pick<RedisOptions, "host" | "port" | "username" | "password" | "tls"> & { retryStrategy(): number };
}

function fileOf(variable: string, environment: NodeJS.ProcessEnv): string | undefined {
  const path = environment[variable];
  try {
    return path ? readFileSync(path, "utf8").trim() : undefined;
  } catch (error) {
    throw new Error(`Cannot read ${variable}: ${messageOf(error)}.`, { cause: error });
  }
}

export function queueAddress(given: string, environment = process.env): QueueAddress {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url?.hostname || !/^(redis|valkey)s?:$/.test(url.protocol)) {
    throw new Error("The queue's address must be redis://HOST:PORT, or rediss://HOST:PORT for TLS.");
  }
  const password = fileOf("HOTPATH_QUEUE_PASSWORD_FILE", environment) ?? decodeURIComponent(url.password);
  if (!password)
    throw new Error("The queue needs a password. Set HOTPATH_QUEUE_PASSWORD_FILE to a file that holds it.");
  const secure = /^(rediss|valkeys):/.test(url.protocol);
  return {
    shown: `${url.protocol}//${url.host}`,
    options: {
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: Number(url.port || 6379),
      password,
      ...(url.username && { username: decodeURIComponent(url.username) }),
      ...(secure && { tls: { ca: fileOf("HOTPATH_QUEUE_CA_FILE", environment) } }),
      retryStrategy: () => RETRY_MS,
    },
  };
}

/** A pair of connections, one to ask and one to listen. Both come back by themselves, and meanwhile fail at once. */
export class Link {
  readonly commands: Redis;
  private readonly listener: Redis;
  private listening = false;
  private complaint = "";

  constructor(
    readonly address: QueueAddress,
    private readonly log: Logger,
  ) {
    const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, autoResubscribe: false, lazyConnect: true };
    this.commands = new Redis({ ...address.options, ...options, socketTimeout: SILENCE_MS });
    this.listener = this.commands.duplicate();
    for (const each of [this.commands, this.listener]) each.on("error", (error: Error) => this.complain(error));
  }

  get up(): boolean {
    return this.listening && this.commands.status === "ready";
  }

  /** Settles after the first try. It throws only if Valkey is there and the settings are wrong. */
  async open(channels: string[], onMessage: (text: string, channel: string) => void): Promise<void> {
    let subscribed: Promise<unknown> = Promise.resolve();
    this.listener.on("message", (channel: string, text: string) => onMessage(text, channel));
    this.listener.on("close", () => (this.listening = false));
    this.listener.on("ready", () => {
      subscribed = this.listener.subscribe(...channels).then(
        () => {
          this.listening = true;
          this.complaint = "";
          this.log.info({ queue: this.address.shown }, "connected to the queue");
        },
        (error: Error) => this.complain(error),
      );
    });
    await Promise.allSettled([this.commands.connect(), this.listener.connect()]);
    await subscribed;
    if (!REFUSED.test(this.complaint)) return;
    this.close();
    throw new Error(`The queue at ${this.address.shown} refused the connection: ${this.complaint}`);
  }

  /** A message that cannot be sent is dropped. */
  async publish(channel: string, message: object): Promise<void> {
    await this.commands.publish(channel, JSON.stringify(message)).catch(() => undefined);
  }

  /** Only a connection that is asked something can be found dead. */
  probe(): void {
    for (const each of [this.commands, this.listener]) each.ping().catch(() => undefined);
  }

  /** Logs an error, unless it is the same as the last. */
  complain(error: Error): void {
    const text = error.message || String((error as NodeJS.ErrnoException).code);
    if (text !== this.complaint) this.log.warn({ queue: this.address.shown, error: text }, "trouble with the queue");
    this.complaint = text;
  }

  close(): void {
    for (const each of [this.commands, this.listener]) each.disconnect();
  }
}
