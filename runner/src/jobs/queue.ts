import { LRUCache } from "lru-cache";
import { cancelled, Failure } from "../protocol/failure";
import type { Job, JobResult, Progress } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import { digest } from "../toolchains/pinned";
import type { Task } from "./admission";
import { laneOf, type Pool } from "./pool";
import { failedJob } from "./results";
import { type Run, Scheduler } from "./scheduler";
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

const FINISHED = { max: 1000, maxSize: 16_000_000, ttl: 30 * 60_000 };
const stopping = (): Failure => new Failure("busy", "The server is stopping. Run it again when that is back.");

function keyOf({ request, builds, ...task }: Task): string {
  const named = builds.map((build) => ({ ...build, toolchain: build.toolchain.id }));
  return digest([{ ...task, language: undefined }, named, request.machine]);
}

/** The jobs that have been accepted, from their arrival until their results are forgotten. */
export class Queue {
  readonly scheduler: Scheduler;
  private readonly runs = new Map<string, Shared>();
  private readonly tickets = new Map<string, Ticket>();
  private readonly finished = new LRUCache<string, { job: Job; learner: string }>({
    ...FINISHED,
    sizeCalculation: ({ job }) => JSON.stringify(job).length,
  });
  private closed = false;

  constructor(
    pool: Pool,
    private readonly limits: Pick<Limits, "waiting" | "waitingPerLearner" | "workerWaitSeconds">,
  ) {
    this.scheduler = new Scheduler(pool, limits.workerWaitSeconds * 1000);
  }

  submit(task: Task, learner: string): Job {
    const obstacle = this.closed ? stopping() : this.scheduler.obstacle(task);
    if (obstacle) throw obstacle;
    this.checkRoom(task, learner);
    const key = keyOf(task);
    const existing = this.runs.get(key);
    const run: Shared = existing ?? {
      ...{ key, task, learner, progress: { phase: "queued", position: 0 }, partial: null, tickets: new Set() },
      report: (update) => this.report(run, update),
      finish: (result) => {
        if (this.runs.get(key) === run) this.runs.delete(key);
        for (const ticket of [...run.tickets]) this.finish(ticket, result);
      },
    };
    const ticket: Ticket = { id: crypto.randomUUID(), learner, run, watchers: new Set() };
    run.tickets.add(ticket);
    this.tickets.set(ticket.id, ticket);
    this.runs.set(key, run);
    if (!existing) this.scheduler.add(run);
    return stateOf(ticket);
  }

  get(id: string): Job | undefined {
    const ticket = this.tickets.get(id);
    return ticket ? stateOf(ticket) : this.finished.get(id)?.job;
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
    this.finish(ticket, failedJob(run.task, reason));
    if (run.tickets.size > 0) return;
    this.runs.delete(run.key);
    await this.scheduler.drop(run);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.tickets.keys()].reverse().map((id) => this.cancel(id, stopping())));
  }

  private checkRoom(task: Task, learner: string): void {
    const lane = laneOf(task);
    const { waiting, waitingPerLearner } = this.limits;
    const tickets = [...this.tickets.values()].filter(({ run }) => laneOf(run.task) === lane);
    if (tickets.length >= waiting + this.scheduler.running(lane).length) {
      throw new Failure("busy", `The queue is full, with ${waiting} jobs waiting. Try again in a moment.`);
    }
    const own = new Set<Run>(tickets.filter((ticket) => ticket.learner === learner).map(({ run }) => run));
    const ownWaiting = this.scheduler.waiting(lane).filter((run) => own.has(run)).length;
    if (lane === "measurements" && ownWaiting >= waitingPerLearner) {
      throw new Failure("busy", `You already have ${ownWaiting} jobs waiting. Let one finish, or cancel one.`);
    }
  }

  private report(run: Shared, update: Update): void {
    if ("progress" in update && JSON.stringify(update.progress) === JSON.stringify(run.progress)) return;
    Object.assign(run, update);
    for (const ticket of run.tickets) for (const watcher of ticket.watchers) watcher(stateOf(ticket));
  }

  private finish(ticket: Ticket, result: JobResult): void {
    const job: Job = { id: ticket.id, state: "done", progress: null, partial: null, result };
    ticket.run.tickets.delete(ticket);
    this.tickets.delete(ticket.id);
    this.finished.set(ticket.id, { job, learner: ticket.learner });
    for (const watcher of ticket.watchers) watcher(job);
  }
}

function stateOf({ id, run: { progress, partial } }: Ticket): Job {
  return { id, state: progress.phase === "queued" ? "queued" : "running", progress, partial, result: null };
}
