// The jobs that have been accepted, from their arrival until their results are forgotten.
import { isDeepStrictEqual } from "node:util";
import { cancelled, Failure } from "../protocol/failure";
import type { Job, JobResult, Progress } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import type { Lane } from "../protocol/workers";
import { digest } from "../toolchains/pinned";
import { FinishedJobs } from "./finishedJobs";
import type { Pool } from "./pool";
import { failedJob } from "./results";
import { bytesOf, resultTooLarge } from "./resultSize";
import { type ScheduledTask, Scheduler } from "./scheduler";
import { laneOf, type Task } from "./task";
import type { Update } from "./updates";

type Watcher = (job: Job) => void;

/** A task, with every identical job that is waiting for it. */
interface SharedTask extends ScheduledTask {
  key: string;
  jobs: Set<UnfinishedJob>;
  progress: Progress;
  partial: Job["partial"];
}

interface UnfinishedJob {
  id: string;
  learner: string;
  shared: SharedTask;
  watchers: Set<Watcher>;
}

type QueueLimits = Pick<
  Limits,
  "waiting" | "waitingPerLearner" | "waitingListingsPerLearner" | "workerWaitSeconds" | "resultBytes"
>;

function serverStopping(): Failure {
  return new Failure("busy", "The server is stopping. Run it again when that is back.");
}

function tooManyWaiting(lane: Lane, count: number): Failure {
  const noun = lane === "listings" ? "listing" : "job";
  const counted = count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
  return new Failure("busy", `You already have ${counted} waiting. Let one finish, or cancel one.`);
}

/** Jobs with the same key share one task. */
function sharingKeyOf(task: Task, learner: string): string {
  // Two learners share no listing, as one would then wait for the other's turn on the worker's cores. The worker's cache
  // answers the second at once.
  const owner = task.kind === "asm" ? learner : undefined;
  // A toolchain's id stands for both the toolchain and the language.
  const builds = task.builds.map((build) => ({ ...build, toolchain: build.toolchain.id }));
  return digest({ ...task, language: undefined, request: undefined, builds, machine: task.request.machine, owner });
}

function stateOf({ id, shared: { progress, partial } }: UnfinishedJob): Job {
  return { id, state: progress.phase === "queued" ? "queued" : "running", progress, partial, result: null };
}

function finishedState(id: string, result: JobResult): Job {
  return { id, state: "done", progress: null, partial: null, result };
}

export class Queue {
  readonly scheduler: Scheduler;
  private readonly sharedByKey = new Map<string, SharedTask>();
  private readonly unfinished = new Map<string, UnfinishedJob>();
  private readonly finished: FinishedJobs;
  private closed = false;

  constructor(
    pool: Pool,
    private readonly limits: QueueLimits,
  ) {
    this.scheduler = new Scheduler(pool, limits.workerWaitSeconds * 1000);
    this.finished = new FinishedJobs(limits.resultBytes);
  }

  /** Throws a `Failure` if no worker could run the task, or there is no room for it. */
  submit(task: Task, learner: string): Job {
    if (this.closed) throw serverStopping();
    const unrunnable = this.scheduler.whyUnrunnable(task);
    if (unrunnable) throw unrunnable;
    this.checkRoom(laneOf(task), learner);

    const key = sharingKeyOf(task, learner);
    const existing = this.sharedByKey.get(key);
    const shared = existing ?? this.newSharedTask(key, task, learner);
    const job: UnfinishedJob = { id: crypto.randomUUID(), learner, shared, watchers: new Set() };
    shared.jobs.add(job);
    this.unfinished.set(job.id, job);
    this.sharedByKey.set(key, shared);
    if (existing) this.scheduler.offerPlace(shared, learner);
    else this.scheduler.add(shared);
    return stateOf(job);
  }

  /** Throws a `Failure` unless the learner may add a job. Copies of one job each count, although they share a task. */
  checkRoom(lane: Lane, learner: string): void {
    const { waiting, waitingPerLearner, waitingListingsPerLearner } = this.limits;
    const running = this.scheduler.running(lane);
    const jobs = [...this.unfinished.values()].filter(({ shared }) => laneOf(shared.task) === lane);
    const freePlaces = waiting - (jobs.length - running.length);
    if (freePlaces <= 0) {
      throw new Failure("busy", `The queue is full, with ${waiting} jobs waiting. Try again in a moment.`);
    }

    const ownJobs = jobs.filter((job) => job.learner === learner);
    const ownRunning = running.filter((shared) => ownJobs.some((job) => job.shared === shared));
    const ownWaiting = ownJobs.length - ownRunning.length;
    const perLearner = lane === "listings" ? waitingListingsPerLearner : waitingPerLearner;
    // A learner never holds more places than are still free, so the last places go to learners who have none.
    if (ownWaiting >= Math.min(perLearner, freePlaces)) throw tooManyWaiting(lane, ownWaiting);
  }

  get(id: string): Job | undefined {
    const job = this.unfinished.get(id);
    if (job) return stateOf(job);
    const finished = this.finished.get(id);
    if (!finished) return undefined;
    return finishedState(id, JSON.parse(finished.resultJson.toString()) as JobResult);
  }

  /** The job as JSON, in parts. A result was written out once, so sending it again takes no time and no memory. */
  jsonOf(id: string): (string | Buffer)[] | undefined {
    const job = this.unfinished.get(id);
    if (job) return [JSON.stringify(stateOf(job))];
    const finished = this.finished.get(id);
    if (!finished) return undefined;
    return [`{"id":"${id}","state":"done","progress":null,"partial":null,"result":`, finished.resultJson, "}"];
  }

  isUnfinished(id: string): boolean {
    return this.unfinished.has(id);
  }

  ownerOf(id: string): string | undefined {
    const job = this.unfinished.get(id) ?? this.finished.get(id);
    return job?.learner;
  }

  /** Calls the watcher with the job as it is, then at every change until it is done. Returns how to stop. */
  watch(id: string, watcher: Watcher): () => void {
    const watchers = this.unfinished.get(id)?.watchers;
    watchers?.add(watcher);
    const state = this.get(id);
    if (state) watcher(state);
    return () => watchers?.delete(watcher);
  }

  /** Settles once the work has stopped, unless an identical job still wants it. */
  async cancel(id: string, reason = cancelled()): Promise<void> {
    const job = this.unfinished.get(id);
    if (!job) return;
    const { shared } = job;
    this.finishJobs([job], failedJob(shared.task, reason));
    if (shared.jobs.size > 0) return;
    this.sharedByKey.delete(shared.key);
    await this.scheduler.cancel(shared);
  }

  async close(): Promise<void> {
    this.closed = true;
    // Newest first, so that cancelling a running job does not start a waiting one.
    const ids = [...this.unfinished.keys()].reverse();
    await Promise.all(ids.map((id) => this.cancel(id, serverStopping())));
  }

  private newSharedTask(key: string, task: Task, learner: string): SharedTask {
    const shared: SharedTask = {
      key,
      task,
      learner,
      progress: { phase: "queued", position: 0 },
      partial: null,
      jobs: new Set(),
      report: (update) => this.report(shared, update),
      finish: (result) => this.finishTask(shared, result),
    };
    return shared;
  }

  private report(shared: SharedTask, update: Update): void {
    if ("partial" in update) {
      shared.partial = update.partial;
    } else {
      if (isDeepStrictEqual(update.progress, shared.progress)) return;
      shared.progress = update.progress;
    }
    for (const job of shared.jobs) {
      for (const watcher of job.watchers) watcher(stateOf(job));
    }
  }

  private finishTask(shared: SharedTask, result: JobResult): void {
    // If the task was cancelled, a later one may have its key.
    if (this.sharedByKey.get(shared.key) === shared) this.sharedByKey.delete(shared.key);
    // A remote worker's limit may be higher than the server's.
    const fits = bytesOf(result) <= this.limits.resultBytes;
    this.finishJobs([...shared.jobs], fits ? result : failedJob(shared.task, resultTooLarge(shared.task, this.limits)));
  }

  private finishJobs(jobs: UnfinishedJob[], result: JobResult): void {
    const resultJson = Buffer.from(JSON.stringify(result));
    for (const job of jobs) {
      job.shared.jobs.delete(job);
      this.unfinished.delete(job.id);
      this.finished.add(job.id, { learner: job.learner, resultJson });
      for (const watcher of job.watchers) watcher(finishedState(job.id, result));
    }
  }
}
