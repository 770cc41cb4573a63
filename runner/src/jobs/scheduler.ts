// Gives tasks to workers, in a fair order. Listings have a lane of their own, so they never queue behind a measurement.
import { cancelled, Failure } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import { type Lane, LANES, type RunnerStatus } from "../protocol/workers";
import { type Pool, type WorkerHandle, WorkerLost } from "./pool";
import { failedJob } from "./results";
import { RoundRobinQueue } from "./roundRobinQueue";
import { laneOf, type Task } from "./task";
import type { Update } from "./updates";

/** A task to be done once, for however many identical jobs are waiting for it. */
export interface ScheduledTask {
  task: Task;
  /** The learner whose place in the queue it takes. */
  learner: string;
  report(update: Update): void;
  finish(result: JobResult): void;
}

/** What is known of a task that has ended, for logs and metrics. */
export interface TaskSummary {
  kind: Task["kind"];
  status: JobResult["status"];
  worker: string | undefined;
  reruns: number;
  waitMs: number;
  runMs: number;
}

interface TaskState {
  controller: AbortController;
  addedAt: number;
  /** How many workers were lost while they ran it. */
  reruns: number;
  /** Set while no worker could take it, even if one were free. */
  unrunnableSince?: number | undefined;
  /** Set while a worker has it. */
  assignment?: { worker: WorkerHandle; startedAt: number; ended: Promise<void> } | undefined;
}

/** A job that has lost two workers may be what kills them. */
const MOST_RERUNS = 1;
const LOST_TWICE =
  "Two workers in a row stopped while they had this job. Run it again, and tell the operator if that goes on.";
const RECHECK_MS = 1000;

export class Scheduler {
  /** Each is called whenever a task ends. */
  readonly listeners = new Set<(summary: TaskSummary) => void>();
  private readonly queues: Record<Lane, RoundRobinQueue<ScheduledTask>> = {
    measurements: new RoundRobinQueue(),
    listings: new RoundRobinQueue(),
  };
  private readonly states = new Map<ScheduledTask, TaskState>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly pool: Pool,
    /** How long a task waits for a worker that can take it to come back. */
    private readonly workerWaitMs: number,
  ) {
    pool.onChange(() => this.advance());
  }

  waiting(lane: Lane): ScheduledTask[] {
    return this.queues[lane].entries;
  }

  /** The lane's tasks on that worker, or on any. */
  running(lane: Lane, worker?: WorkerHandle): ScheduledTask[] {
    const tasks: ScheduledTask[] = [];
    for (const [scheduled, { assignment }] of this.states) {
      if (!assignment || laneOf(scheduled.task) !== lane) continue;
      if (!worker || assignment.worker === worker) tasks.push(scheduled);
    }
    return tasks;
  }

  lanes(): RunnerStatus["lanes"] {
    return LANES.map((lane) => {
      const waitsMs = this.waiting(lane).map((scheduled) => performance.now() - this.stateOf(scheduled).addedAt);
      return {
        lane,
        waiting: waitsMs.length,
        running: this.running(lane).length,
        longestWaitMs: Math.round(Math.max(0, ...waitsMs)),
      };
    });
  }

  /** Why none of the present workers could take the task, even when free. Undefined if one could. */
  whyUnrunnable(task: Task): Failure | undefined {
    const unavailable = this.pool.whyUnavailable();
    if (unavailable) return unavailable;
    const takingJobs = this.pool.workers().filter((worker) => LANES.some((lane) => worker.slots(lane) > 0));
    const lackedByEach = takingJobs.map((worker) => worker.lacks(task));
    const [leastLacked = []] = lackedByEach.sort((a, b) => a.length - b.length);
    if (leastLacked.length === 0) return undefined;
    return new Failure("unavailable", `No worker can run this job. The nearest lacks ${leastLacked.join(", ")}.`);
  }

  add(scheduled: ScheduledTask): void {
    this.states.set(scheduled, { controller: new AbortController(), addedAt: performance.now(), reruns: 0 });
    this.queueOf(scheduled).add(scheduled);
    this.advance();
  }

  /** For a learner who has joined the task, and must not wait longer for it than for one of their own. */
  offerPlace(scheduled: ScheduledTask, learner: string): void {
    this.queueOf(scheduled).offerPlace(scheduled, learner);
    this.advance();
  }

  /** Settles once the work has stopped. */
  async cancel(scheduled: ScheduledTask): Promise<void> {
    const state = this.states.get(scheduled);
    if (!state) return;
    state.controller.abort(cancelled());
    if (!state.assignment) this.fail(scheduled, cancelled());
    this.advance();
    await state.assignment?.ended;
  }

  private stateOf(scheduled: ScheduledTask): TaskState {
    return this.states.get(scheduled) as TaskState;
  }

  private queueOf(scheduled: ScheduledTask): RoundRobinQueue<ScheduledTask> {
    return this.queues[laneOf(scheduled.task)];
  }

  /** Starts whatever can start, and tells the other tasks their places. It is called after every change. */
  private advance(): void {
    clearTimeout(this.timer);
    for (const lane of LANES) {
      this.startWaitingTasks(lane);
      for (const scheduled of this.waiting(lane)) this.failIfLongUnrunnable(scheduled);
      for (const [index, scheduled] of this.waiting(lane).entries()) {
        scheduled.report({ progress: { phase: "queued", position: index + 1 } });
      }
    }
    if (LANES.some((lane) => this.waiting(lane).length > 0)) {
      this.timer = setTimeout(() => this.advance(), RECHECK_MS).unref();
    }
  }

  private startWaitingTasks(lane: Lane): void {
    let freeWorkers = this.freeWorkers(lane);
    for (const scheduled of this.waiting(lane)) {
      const worker = freeWorkers.find(
        (free) => free.lacks(scheduled.task).length === 0 && this.isWithinShare(scheduled, free),
      );
      if (!worker) continue;
      this.start(scheduled, worker);
      freeWorkers = this.freeWorkers(lane);
    }
  }

  /** A learner has one measurement running at a time, and their second listing never takes a worker's last slot. */
  private isWithinShare({ task, learner }: ScheduledTask, worker: WorkerHandle): boolean {
    const isOwn = (scheduled: ScheduledTask): boolean => scheduled.learner === learner;
    if (laneOf(task) === "measurements") return !this.running("measurements").some(isOwn);
    const listings = this.running("listings", worker);
    const freeSlots = worker.slots("listings") - listings.length;
    return freeSlots > 1 || !listings.some(isOwn);
  }

  /** The workers with a free slot, least busy first. One that is measuring comes last, as a listing would pause it. */
  private freeWorkers(lane: Lane): WorkerHandle[] {
    const measurements = (worker: WorkerHandle): number => this.running("measurements", worker).length;
    const listings = (worker: WorkerHandle): number => this.running("listings", worker).length;
    const free = this.pool.workers().filter((worker) => this.running(lane, worker).length < worker.slots(lane));
    return free.sort((a, b) => measurements(a) - measurements(b) || listings(a) - listings(b));
  }

  private failIfLongUnrunnable(scheduled: ScheduledTask): void {
    const state = this.states.get(scheduled);
    if (!state) return;
    const failure = this.whyUnrunnable(scheduled.task);
    if (!failure) {
      state.unrunnableSince = undefined;
      return;
    }
    state.unrunnableSince ??= performance.now();
    if (performance.now() - state.unrunnableSince >= this.workerWaitMs) this.fail(scheduled, failure);
  }

  private start(scheduled: ScheduledTask, worker: WorkerHandle): void {
    const state = this.stateOf(scheduled);
    this.queueOf(scheduled).serve(scheduled);
    state.unrunnableSince = undefined;
    scheduled.report({ progress: { phase: "compiling" } });
    const ended = worker
      .perform(scheduled.task, scheduled.learner, state.controller.signal, (update) => scheduled.report(update))
      .then(
        (result) => this.end(scheduled, result),
        (error: unknown) => this.requeueOrFail(scheduled, error),
      )
      .then(() => this.advance());
    state.assignment = { worker, startedAt: performance.now(), ended };
  }

  /** BullMQ's own retries cannot do this: they put a job back in the same queue, which only the lost worker reads. */
  private requeueOrFail(scheduled: ScheduledTask, error: unknown): void {
    const state = this.stateOf(scheduled);
    if (state.controller.signal.aborted || !(error instanceof WorkerLost)) return this.fail(scheduled, error);
    if (error.jobMayBeCause) {
      if (state.reruns === MOST_RERUNS) return this.fail(scheduled, new Failure("unavailable", LOST_TWICE));
      state.reruns += 1;
    }
    state.assignment = undefined;
    scheduled.report({ partial: null });
    this.queueOf(scheduled).putFirst(scheduled);
  }

  private fail(scheduled: ScheduledTask, error: unknown): void {
    this.end(scheduled, failedJob(scheduled.task, error));
  }

  private end(scheduled: ScheduledTask, result: JobResult): void {
    const { addedAt, reruns, assignment } = this.stateOf(scheduled);
    this.states.delete(scheduled);
    this.queueOf(scheduled).remove(scheduled);
    scheduled.finish(result);

    const now = performance.now();
    const startedAt = assignment?.startedAt ?? now;
    const summary: TaskSummary = {
      kind: scheduled.task.kind,
      status: result.status,
      worker: assignment?.worker.name,
      reruns,
      waitMs: Math.round(startedAt - addedAt),
      runMs: Math.round(now - startedAt),
    };
    for (const listener of this.listeners) listener(summary);
  }
}
