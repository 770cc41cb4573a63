import { LRUCache } from "lru-cache";
import { cancelled, Failure } from "../protocol/failure";
import type { Job, JobResult, Progress } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import { digest } from "../toolchains/pinned";
import type { Task } from "./admission";
import { failedBuild, jobResult } from "./results";
import type { Update } from "./updates";

type Perform = (task: Task, signal: AbortSignal, send: (update: Update) => void) => Promise<JobResult>;
type Watcher = (job: Job) => void;

/** Work to be done once, for every identical job that is waiting for it. */
interface Run {
  key: string;
  task: Task;
  lane: Lane;
  tickets: Set<Ticket>;
  controller: AbortController;
  progress: Progress;
  partial: Job["partial"];
  ended?: Promise<void>;
}

interface Ticket {
  id: string;
  learner: string;
  run: Run;
  watchers: Set<Watcher>;
}

interface Lane {
  width: number;
  running: Set<Run>;
  waiting: Run[];
}

const FINISHED = { max: 1000, maxSize: 16_000_000, ttl: 30 * 60_000 };

/** Jobs in order of arrival. Listings have a lane of their own, so that they never wait behind a measurement. */
export class Queue {
  private readonly measurements: Lane = { width: 1, running: new Set(), waiting: [] };
  private readonly listings: Lane;
  private readonly runs = new Map<string, Run>();
  private readonly tickets = new Map<string, Ticket>();
  private readonly finished = new LRUCache<string, { job: Job; learner: string }>({
    ...FINISHED,
    sizeCalculation: ({ job }) => JSON.stringify(job).length,
  });

  constructor(
    private readonly perform: Perform,
    private readonly limits: Pick<Limits, "waiting" | "waitingPerLearner">,
    cores: number,
  ) {
    this.listings = { width: cores, running: new Set(), waiting: [] };
  }

  submit(task: Task, learner: string): Job {
    const lane = task.kind === "asm" ? this.listings : this.measurements;
    this.checkRoom(lane, learner);
    const builds = task.builds.map((build) => ({ ...build, toolchain: build.toolchain.id }));
    const key = digest({ ...task, language: undefined, builds });
    let run = this.runs.get(key);
    if (!run) {
      const progress: Progress = { phase: "queued", position: lane.waiting.length + 1 };
      run = { key, task, lane, progress, partial: null, tickets: new Set(), controller: new AbortController() };
      this.runs.set(key, run);
      lane.waiting.push(run);
    }
    const ticket: Ticket = { id: crypto.randomUUID(), learner, run, watchers: new Set() };
    run.tickets.add(ticket);
    this.tickets.set(ticket.id, ticket);
    this.advance(lane);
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
  async cancel(id: string): Promise<void> {
    const ticket = this.tickets.get(id);
    if (!ticket) return;
    const { run } = ticket;
    const { kind, builds } = run.task;
    this.finish(ticket, jobResult(builds.map((build) => failedBuild(kind, cancelled(), build))));
    if (run.tickets.size > 0) return;
    this.runs.delete(run.key);
    run.lane.waiting = run.lane.waiting.filter((other) => other !== run);
    run.controller.abort(cancelled());
    this.advance(run.lane);
    await run.ended;
  }

  async close(): Promise<void> {
    await Promise.all([...this.tickets.keys()].reverse().map((id) => this.cancel(id)));
  }

  private checkRoom(lane: Lane, learner: string): void {
    const tickets = [...this.tickets.values()].filter(({ run }) => run.lane === lane);
    const { waiting, waitingPerLearner } = this.limits;
    if (tickets.length >= waiting + lane.width) {
      throw new Failure("busy", `The queue is full, with ${waiting} jobs waiting. Try again in a moment.`);
    }
    const own = new Set(tickets.filter((ticket) => ticket.learner === learner).map(({ run }) => run));
    const ownWaiting = lane.waiting.filter((run) => own.has(run)).length;
    if (lane === this.measurements && ownWaiting >= waitingPerLearner) {
      throw new Failure("busy", `You already have ${ownWaiting} jobs waiting. Let one finish, or cancel one.`);
    }
  }

  private advance(lane: Lane): void {
    for (const run of lane.waiting.splice(0, lane.width - lane.running.size)) {
      lane.running.add(run);
      this.report(run, { progress: { phase: "compiling" } });
      run.ended = this.perform(run.task, run.controller.signal, (update) => this.report(run, update)).then((result) => {
        lane.running.delete(run);
        if (this.runs.get(run.key) === run) this.runs.delete(run.key);
        for (const ticket of [...run.tickets]) this.finish(ticket, result);
        this.advance(lane);
      });
    }
    lane.waiting.forEach((run, index) => this.report(run, { progress: { phase: "queued", position: index + 1 } }));
  }

  private report(run: Run, update: Update): void {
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
