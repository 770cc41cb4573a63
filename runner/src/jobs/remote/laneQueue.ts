// The server's end of one BullMQ queue: jobs go in, and their progress and results come back as BullMQ's events.
import { Queue, QueueEvents } from "bullmq";
import type { ValkeyConnection } from "./connection";
import { type JobData, KEY_PREFIX } from "./messages";

/** What a worker sends is not checked yet, so it is `unknown`. */
export interface JobListeners {
  onProgress(jobId: string, update: unknown): void;
  onCompleted(jobId: string, result: unknown): void;
  onFailed(jobId: string): void;
}

/** Reading the events from the start of their stream misses none that come while the reader is still connecting. */
const START_OF_STREAM = "0";

export class LaneQueue {
  private readonly queue: Queue<JobData>;
  private readonly events: QueueEvents;

  constructor(
    name: string,
    private readonly connection: ValkeyConnection,
    listeners: JobListeners,
  ) {
    const options = { prefix: KEY_PREFIX, skipVersionCheck: true };
    this.queue = new Queue<JobData>(name, { ...options, connection: connection.commands });
    this.queue.on("error", (error) => connection.logError(error));

    // It blocks while it waits for events, so it opens a connection of its own.
    this.events = new QueueEvents(name, {
      ...options,
      connection: connection.address.options,
      lastEventId: START_OF_STREAM,
    });
    this.events.on("error", (error) => connection.logError(error));
    this.events.on("progress", ({ jobId, data }, eventId) => {
      listeners.onProgress(jobId, data);
      this.discardEventsBefore(eventId);
    });
    this.events.on("completed", ({ jobId, returnvalue }, eventId) => {
      listeners.onCompleted(jobId, returnvalue);
      this.discardEventsBefore(eventId);
    });
    this.events.on("failed", ({ jobId }) => listeners.onFailed(jobId));
  }

  /** BullMQ ignores a job whose id it already has, so adding one again is harmless. */
  async add(jobId: string, data: JobData): Promise<void> {
    await this.queue.add(data.request.kind, data, { jobId, removeOnComplete: true, removeOnFail: true });
  }

  /** Deletes the queue from Valkey, with any jobs that it has. */
  async delete(): Promise<void> {
    await this.queue.obliterate({ force: true });
  }

  async close(): Promise<void> {
    // Not awaited: `QueueEvents.close` waits for its socket to end, and a socket that is down already never says so.
    this.events.close().catch(() => undefined);
    await this.queue.close();
  }

  /** BullMQ trims its events by count, whether or not they have been read, and one event may hold megabytes of result. */
  private discardEventsBefore(eventId: string): void {
    this.connection.commands.xtrim(this.queue.toKey("events"), "MINID", eventId).catch(() => undefined);
  }
}
