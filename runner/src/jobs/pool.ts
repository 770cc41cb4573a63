// What the scheduler needs from its workers, whether they are in this process or on other machines.
import type { Failure } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import type { Lane, WorkerInfo } from "../protocol/workers";
import type { Task } from "./task";
import type { Update } from "./updates";

/** The worker went away before it gave a result. */
export class WorkerLost extends Error {
  constructor(
    /** Whether the worker was running the job when it went, so that the job may have been the cause. */
    readonly jobMayBeCause: boolean,
  ) {
    super("The worker was lost.");
  }
}

/** One worker, as the scheduler sees it. */
export interface WorkerHandle {
  readonly name: string;
  info(): WorkerInfo;
  /** How many jobs of the lane it takes at once. */
  slots(lane: Lane): number;
  /** What the task needs that this worker does not have, in words. */
  lacks(task: Task): string[];
  /** Rejects only with `WorkerLost`. Any other trouble is in the result. */
  perform(task: Task, learner: string, signal: AbortSignal, send: (update: Update) => void): Promise<JobResult>;
}

export interface Pool {
  workers(): WorkerHandle[];
  /** Why no job at all can be taken at present, as far as that is known without running anything. */
  whyUnavailable(): Failure | undefined;
  /** Throws a `Failure` unless code can be run. */
  check(): Promise<unknown>;
  /** The listener is called when a worker joins, leaves or changes. */
  onChange(listener: () => void): void;
  close(): Promise<void>;
}
