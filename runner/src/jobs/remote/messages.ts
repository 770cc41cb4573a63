// What the server and its workers say to each other.
//
// BullMQ carries each job, its progress and its result, in a queue for each worker and lane. Two things go through Valkey's
// pub/sub instead, as BullMQ's queues have nothing for them:
//
// - A worker's announcement of what it has and what it is running. Its silence is also how the server finds it lost.
//   `Queue.getWorkers` only reads CLIENT LIST, where a frozen worker stays. A stalled job is noticed only by a worker of the
//   same queue, and there is no other. The leases of `Relay` are experimental, and each node sets its own, whereas
//   WORKER_SILENCE_SECONDS is the server's setting.
// - A request to cancel. `Worker.cancelJob` can be called only inside the worker's process.
//
// Pub/sub may lose a message, so nothing depends on one. Announcements are repeated, and the server answers every one.
import * as z from "zod";
import { type Lane, WorkerInfo } from "../../protocol/workers";
import type { TaskRequest } from "../task";

export const KEY_PREFIX = "hotpath";
export const ANNOUNCEMENT_INTERVAL_MS = 1000;

/** Carries `WorkerMessage`s. */
export const SERVER_CHANNEL = "hotpath:server";
/** Any message here asks every worker to announce itself at once. */
export const DISCOVERY_CHANNEL = "hotpath:workers";

/** Carries `CancelMessage`s. */
export function workerChannel(workerId: string): string {
  return `hotpath:worker:${workerId}`;
}

export function queueName(workerId: string, lane: Lane): string {
  return `${workerId}-${lane}`;
}

const Announcement = z.object({
  type: z.literal("here"),
  worker: z.uuid().describe("New each time that a worker starts."),
  info: WorkerInfo,
  // A worker of an older release does not say, and must still be understood well enough to be told to upgrade.
  runningJobs: z.array(z.string()).default([]),
});
export type Announcement = z.infer<typeof Announcement>;

const Departure = z.object({ type: z.literal("gone"), worker: z.uuid() });

export const WorkerMessage = z.discriminatedUnion("type", [Announcement, Departure]);
export type WorkerMessage = z.infer<typeof WorkerMessage>;

export const CancelMessage = z.object({ cancel: z.array(z.string()) });
export type CancelMessage = z.infer<typeof CancelMessage>;

/** The data of a BullMQ job. */
export interface JobData {
  /** A pseudonym, which tells one learner's jobs from another's and says nothing of who they are. */
  learner: string;
  request: TaskRequest;
}

/** Undefined if the text is not such a message. */
export function parseMessage<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
