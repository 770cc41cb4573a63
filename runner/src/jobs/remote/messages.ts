import * as z from "zod";
import { Job, Progress } from "../../protocol/jobs";
import { type Lane, WorkerInfo } from "../../protocol/workers";
import type { TaskRequest } from "../task";

/**
 * Jobs and results go through BullMQ, in a queue for each worker and lane. All else is published, and is sent again and
 * again, so that nothing depends on one message or on what Valkey remembers.
 */
export const TO_SERVER = "hotpath:server";
export const TO_ALL_WORKERS = "hotpath:workers";
export const channelOf = (worker: string): string => `hotpath:worker:${worker}`;
export const queueOf = (worker: string, lane: Lane): string => `${worker}-${lane}`;
export const PREFIX = "hotpath";
export const BEAT_MS = 1000;

/** `worker` is new each time that a worker starts. */
const from = { worker: z.uuid() };

export const ToServer = z.discriminatedUnion("type", [
  z.object({ ...from, type: z.literal("here"), info: WorkerInfo }),
  z.object({ ...from, type: z.literal("gone") }),
  z.object({ ...from, type: z.literal("ended"), job: z.string() }),
  z.object({
    ...from,
    type: z.literal("update"),
    job: z.string(),
    update: z.union([z.object({ progress: Progress }), z.object({ partial: Job.shape.partial })]),
  }),
]);
export type ToServer = z.infer<typeof ToServer>;

/** A worker stops any job that is older than this list and is not on it. */
export const Wanted = z.object({ stamp: z.number(), jobs: z.array(z.string()) });
export type Wanted = z.infer<typeof Wanted>;

export interface Errand {
  stamp: number;
  /** Tells one learner's jobs from another's, and says nothing of who they are. */
  learner: string;
  request: TaskRequest;
}

export function readMessage<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
