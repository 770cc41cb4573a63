// The jobs that have been accepted, from their arrival until their results are forgotten.
import { cancelled, Failure } from "../protocol/failure";
import type { Job, JobResult, Progress } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import type { Lane } from "../protocol/workers";
import { digest } from "../toolchains/pinned";
import { FinishedJobs } from "./finishedJobs";
import type { Pool } from "./pool";
import { failedJob } from "./results";
import { bytesOf, resultTooLarge } from "./resultSize";
import { type Run, Scheduler } from "./scheduler";
import { laneOf, type Task } from "./task";
import type { Update } from "./updates";

type Watcher = (job: Job) => void;

/** A run, with every identical job that is waiting for it. */
interface Shared extends Run {
  key: string;
  tickets: Set<Ticket>;
  progress: Progress;
  partial: Job["partial"];
}

interface Ticket {
  id: string;
  learner: string;
  run: Shared;
  watchers: Set<Watcher>;
}

type QueueLimits = Pick<
  Limits,
  "waiting" | "waitingPerLearner" | "waitingListingsPerLearner" | "workerWaitSeconds" | "resultBytes"
>;

const stopping = (): Failure => new Failure("busy", "The server is stopping. Run it again when that is back.");

/**
 * Learners share no listing, as one would then wait on the worker for the other's turn. The worker's cache answers the
 * second at once.
 */
function keyOf({ request, builds, ...task }: Task, learner: string): string {
  const named = builds.map((build) => ({ ...build, toolchain: build.toolchain.id }));
  return digest([{ ...task, language: undefined }, named, request.machine, laneOf(task) === "listings" && learner]);
}

export class Queue {
  readonly scheduler: Scheduler;
  private readonly runs = new Map<string, Shared>();
  private readonly tickets = new Map<string, Ticket>();
  private readonly finished: FinishedJobs;
  private closed = false;

  constructor(
    pool: Pool,
    private readonly limits: QueueLimits,
  ) {
    this.scheduler = new Scheduler(pool, limits.workerWaitSeconds * 1000);
    this.finished = new FinishedJobs(limits.resultBytes);
  }

  submit(task: Task, learner: string): Job {
    const obstacle = this.closed ? stopping() : this.scheduler.obstacle(task);
    if (obstacle) throw obstacle;
    this.checkRoom(laneOf(task), learner);
    const key = keyOf(task, learner);
    const existing = this.runs.get(key);
    const run = existing ?? this.newRun(key, task, learner);
    const ticket: Ticket = { id: crypto.randomUUID(), learner, run, watchers: new Set() };
    run.tickets.add(ticket);
    this.tickets.set(ticket.id, ticket);
    this.runs.set(key, run);
    if (existing) this.scheduler.offerTurn(run, learner);
    else this.scheduler.add(run);
    return stateOf(ticket);
  }

  /** Throws a `Failure` unless the learner may add a job. Copies of one job each count, although they share a run. */
  checkRoom(lane: Lane, learner: string): void {
    const { waiting, waitingPerLearner, waitingListingsPerLearner } = this.limits;
    const running = this.scheduler.running(lane);
    const tickets = [...this.tickets.values()].filter(({ run }) => laneOf(run.task) === lane);
    const free = waiting + running.length - tickets.length;
    if (free <= 0) throw new Failure("busy", `The queue is full, with ${waiting} jobs waiting. Try again in a moment.`);

    const own = tickets.filter((ticket) => ticket.learner === learner);
    const ownWaiting = own.length - running.filter((run) => own.some((ticket) => ticket.run === run)).length;
    const most = lane === "listings" ? waitingListingsPerLearner : waitingPerLearner;
    // However short the queue is, its last places are for those who have none.
    if (ownWaiting < Math.min(most, free)) return;
    const what = (lane === "listings" ? "listing" : "job") + (ownWaiting === 1 ? "" : "s");
    throw new Failure("busy", `You already have ${ownWaiting} ${what} waiting. Let one finish, or cancel one.`);
  }

  get(id: string): Job | undefined {
    const ticket = this.tickets.get(id);
    if (ticket) return stateOf(ticket);
    const result = this.finished.get(id)?.result;
    return result && finishedJob(id, JSON.parse(result.toString()) as JobResult);
  }

  /** The job as JSON, in parts. A result was written out once, so sending it again takes no time and no memory. */
  jsonOf(id: string): (string | Buffer)[] | undefined {
    const ticket = this.tickets.get(id);
    if (ticket) return [JSON.stringify(stateOf(ticket))];
    const result = this.finished.get(id)?.result;
    return result && [`{"id":"${id}","state":"done","progress":null,"partial":null,"result":`, result, "}"];
  }

  isUnfinished(id: string): boolean {
    return this.tickets.has(id);
  }

  ownerOf(id: string): string | undefined {
    return (this.tickets.get(id) ?? this.finished.get(id))?.learner;
  }

  /** Calls the watcher with the job as it is, then at every change until it is done. Returns how to stop. */
  watch(id: string, watcher: Watcher): () => void {
    const job = this.get(id);
    const watchers = this.tickets.get(id)?.watchers.add(watcher);
    if (job) watcher(job);
    return () => watchers?.delete(watcher);
  }

  /** Settles once the work has stopped, unless an identical job still wants it. */
  async cancel(id: string, reason = cancelled()): Promise<void> {
    const ticket = this.tickets.get(id);
    if (!ticket) return;
    const { run } = ticket;
    this.finish([ticket], failedJob(run.task, reason));
    if (run.tickets.size > 0) return;
    this.runs.delete(run.key);
    await this.scheduler.drop(run);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.tickets.keys()].reverse().map((id) => this.cancel(id, stopping())));
  }

  private newRun(key: string, task: Task, learner: string): Shared {
    const run: Shared = {
      key,
      task,
      learner,
      progress: { phase: "queued", position: 0 },
      partial: null,
      tickets: new Set(),
      report: (update) => this.report(run, update),
      finish: (result) => {
        if (this.runs.get(key) === run) this.runs.delete(key);
        // A worker elsewhere has limits of its own.
        const fits = bytesOf(result) <= this.limits.resultBytes;
        this.finish([...run.tickets], fits ? result : failedJob(task, resultTooLarge(task, this.limits)));
      },
    };
    return run;
  }

  private report(run: Shared, update: Update): void {
    if ("progress" in update && JSON.stringify(update.progress) === JSON.stringify(run.progress)) return;
    Object.assign(run, update);
    for (const ticket of run.tickets) for (const watcher of ticket.watchers) watcher(stateOf(ticket));
  }

  private finish(tickets: Ticket[], result: JobResult): void {
    const json = Buffer.from(JSON.stringify(result));
    for (const ticket of tickets) {
      ticket.run.tickets.delete(ticket);
      this.tickets.delete(ticket.id);
      this.finished.add(ticket.id, { learner: ticket.learner, result: json });
      for (const watcher of ticket.watchers) watcher(finishedJob(ticket.id, result));
    }
  }
}

function stateOf({ id, run: { progress, partial } }: Ticket): Job {
  return { id, state: progress.phase === "queued" ? "queued" : "running", progress, partial, result: null };
}

function finishedJob(id: string, result: JobResult): Job {
  return { id, state: "done", progress: null, partial: null, result };
}
