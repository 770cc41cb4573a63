import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { Queue } from "bullmq";
import { dependsOnCpu } from "../../protocol/cpuDependence";
import { cancelled, Failure, messageOf } from "../../protocol/failure";
import { JobResult } from "../../protocol/jobs";
import { unmetNeeds } from "../../protocol/needs";
import { type Lane, LANES, type WorkerInfo } from "../../protocol/workers";
import { type Station, WorkerLost } from "../pool";
import { failedJob } from "../results";
import { laneOf, type Task } from "../task";
import type { Update } from "../updates";
import type { Link } from "./connection";
import { channelOf, type Errand, PREFIX, queueOf, type Wanted } from "./messages";

/** How long a cancelled job is given to stop, before its place is free all the same. */
const STOPPING_MS = 5000;
/** Each of BullMQ's events holds a whole result. */
const EVENTS_KEPT = 1;
/** Even a worker that only measures has room for the listings that no other can make, and for two learners' at once. */
const FEWEST_LISTING_SLOTS = 2;

const PSEUDONYM_KEY = randomBytes(32);
const pseudonymOf = (learner: string): string => createHmac("sha256", PSEUDONYM_KEY).update(learner).digest("hex");

let lastStamp = 0;
/** It follows the clock, so that a restarted server's stamps are later than the last one's. */
const stamp = (): number => (lastStamp = Math.max(Date.now(), lastStamp + 0.01));

interface Sent {
  task: Task;
  errand: Errand;
  signal: AbortSignal;
  begun: boolean;
  /** The last check, which the next one follows. */
  checked: Promise<void>;
  send(update: Update): void;
  settle(outcome: JobResult | WorkerLost): void;
}

function signed(result: JobResult, name: string): JobResult {
  for (const part of [...result.builds, result.combined, result.grading]) if (part?.machine) part.machine.name = name;
  return result;
}

/** The server's side of one worker. */
export class RemoteStation implements Station {
  heardAt = performance.now();
  private readonly sent = new Map<string, Sent>();
  private readonly queues: Record<Lane, Queue<Errand, unknown>>;

  constructor(
    private readonly id: string,
    public announced: WorkerInfo,
    private readonly link: Link,
  ) {
    const open = (lane: Lane): Queue<Errand, unknown> =>
      new Queue<Errand, unknown>(queueOf(id, lane), {
        connection: link.commands,
        prefix: PREFIX,
        skipVersionCheck: true,
      }).on("error", (error) => link.complain(error));
    this.queues = { measurements: open("measurements"), listings: open("listings") };
  }

  get name(): string {
    return this.announced.name;
  }

  info(): WorkerInfo {
    return this.announced;
  }

  slots(lane: Lane): number {
    const { draining, problem, slots } = this.announced;
    if (draining || problem !== null || !this.link.up) return 0;
    return lane === "listings" ? Math.max(FEWEST_LISTING_SLOTS, slots.listings) : slots[lane];
  }

  private takesLaneOf(task: Task): boolean {
    const lane = laneOf(task);
    const { request } = task;
    const needsThisCpu = request.kind === "asm" && request.machine === this.name && dependsOnCpu(request);
    return this.slots(lane) > 0 && (this.announced.slots[lane] > 0 || needsThisCpu);
  }

  lacks(task: Task): string[] {
    const { name, toolchains, machine, features, libraries } = this.announced;
    const { builds, needs, request } = task;
    const lane = laneOf(task);
    return [
      ...((request.machine ?? name) === name ? [] : [`the name ${request.machine}`]),
      ...(this.takesLaneOf(task) ? [] : [`a slot for ${lane}`]),
      ...new Set(builds.map(({ toolchain }) => toolchain.id).filter((id) => !toolchains.includes(id))),
      ...unmetNeeds(needs, { cores: machine.cores, features, libraries }),
    ];
  }

  perform(task: Task, learner: string, signal: AbortSignal, send: (update: Update) => void): Promise<JobResult> {
    return new Promise((resolve, reject) => {
      const job = randomUUID();
      const settle: Sent["settle"] = (outcome) => {
        this.sent.delete(job);
        if (outcome instanceof WorkerLost) reject(outcome);
        else resolve(outcome);
      };
      const errand = { request: task.request, learner: pseudonymOf(learner), stamp: stamp() };
      this.sent.set(job, { task, errand, signal, send, settle, begun: false, checked: Promise.resolve() });
      signal.addEventListener("abort", () => {
        this.sayWanted();
        setTimeout(() => settle(failedJob(task, cancelled())), STOPPING_MS).unref();
      });
      void this.check(job);
    });
  }

  update(job: string, update: Update): void {
    const sent = this.sent.get(job);
    if (sent) sent.begun = true;
    sent?.send(update);
  }

  /** Takes a job's result if there is one, and queues the job if Valkey has not got it, or has forgotten it. */
  check(job: string): Promise<void> {
    const sent = this.sent.get(job);
    if (!sent) return Promise.resolve();
    const look = async (): Promise<void> => {
      if (!this.sent.has(job) || !this.link.up) return;
      const queue = this.queues[laneOf(sent.task)];
      const stored = await queue.getJob(job);
      if (!stored) await queue.add(sent.task.kind, sent.errand, { jobId: job });
      if (!stored?.finishedOn) return;
      sent.settle(stored.failedReason ? new WorkerLost(true) : signed(JobResult.parse(stored.returnvalue), this.name));
      await Promise.all([stored.remove(), queue.trimEvents(EVENTS_KEPT)]);
    };
    return (sent.checked = sent.checked.then(look).catch((error: Error) => {
      this.link.complain(error);
      // With the connection down it is tried again. Otherwise Valkey has said no, as when it is out of memory.
      if (!["ReplyError", "ZodError"].includes(error.name) || error.message.startsWith("LOADING")) return;
      sent.settle(
        failedJob(sent.task, new Failure("unavailable", `The queue failed: ${messageOf(error).slice(0, 200)}`)),
      );
    }));
  }

  async refresh(): Promise<void> {
    this.sayWanted();
    await Promise.all([...this.sent.keys()].map((job) => this.check(job)));
  }

  /** Gives its jobs back. `blameless` is for when it is the queue that has gone. */
  async retire(blameless: boolean): Promise<void> {
    await this.refresh();
    for (const sent of [...this.sent.values()]) sent.settle(new WorkerLost(sent.begun && !blameless));
    if (this.link.up) await Promise.allSettled(LANES.map((lane) => this.queues[lane].obliterate({ force: true })));
    await this.close();
  }

  async close(): Promise<void> {
    await Promise.allSettled(LANES.map((lane) => this.queues[lane].close()));
  }

  private sayWanted(): void {
    const jobs = [...this.sent].flatMap(([job, { signal }]) => (signal.aborted ? [] : [job]));
    void this.link.publish(channelOf(this.id), { stamp: stamp(), jobs } satisfies Wanted);
  }
}
