import type { Failure } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import type { Lane, WorkerInfo } from "../protocol/workers";
import type { Task } from "./task";
import type { Update } from "./updates";

/** The worker went away before it gave a result. */
export class WorkerLost extends Error {
  constructor(
    /** Whether it had begun, so that the job itself may have been the cause. */
    readonly begun: boolean,
  ) {
    super("The worker was lost.");
  }
}

/** One worker, as the queue sees it. */
export interface Station {
  readonly name: string;
  info(): WorkerInfo;
  slots(lane: Lane): number;
  /** What the task needs that this worker has not got, in words. */
  lacks(task: Task): string[];
  /** It rejects only with `WorkerLost`. */
  perform(task: Task, learner: string, signal: AbortSignal, send: (update: Update) => void): Promise<JobResult>;
}

/** Where jobs are done: in this process, or by workers elsewhere. */
export interface Pool {
  stations(): Station[];
  /** Why no job at all can be taken now, if that is known without asking. */
  absence(): Failure | undefined;
  /** Throws a `Failure` unless code can be run. */
  check(): Promise<unknown>;
  onChange(listener: () => void): void;
  close(): Promise<void>;
}
