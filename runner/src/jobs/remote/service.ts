import { randomUUID } from "node:crypto";
import { type Job, Worker as Consumer } from "bullmq";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { cancelled } from "../../protocol/failure";
import type { JobResult } from "../../protocol/jobs";
import { type Lane, LANES, type WorkerInfo } from "../../protocol/workers";
import { admit } from "../admission";
import { failedBuild, jobResult } from "../results";
import { bytesOf } from "../resultSize";
import type { Worker } from "../worker";
import { Link, type QueueAddress } from "./connection";
import { BEAT_MS, channelOf, type Errand, PREFIX, queueOf, readMessage, TO_ALL_WORKERS, TO_SERVER } from "./messages";
import { type ToServer, Wanted } from "./messages";

/** The server removes a job when it has the result. This is for those that a restart has orphaned. */
const KEPT = { count: 64, age: 600 };
/** How long a draining worker goes on trying to hand its last results in. */
const HANDING_IN_MS = 10_000;
/** The results that it remembers take up at most this many times the largest. */
const REMEMBERED_FACTOR = 2;

export interface Posting {
  name: string;
  lanes: readonly Lane[];
  /** Called at each beat while it is connected and can run code. */
  onHealthy(): void;
}

/** A worker's side of the queue. */
export class WorkerService {
  /** Why it cannot run code, which it tells the server. */
  problem: string | null = "It is starting.";
  private draining = false;
  private readonly id = randomUUID();
  private readonly link: Link;
  private consumers: Consumer<Errand, JobResult>[] = [];
  private timer: NodeJS.Timeout | undefined;
  private wanted: Wanted = { stamp: 0, jobs: [] };
  private readonly active = new Map<
    string,
    { stamp: number; controller: AbortController; result: Promise<JobResult> }
  >();
  /** When Valkey has forgotten a job, the server sends it again, and gets the result that there is already. */
  private readonly results: LRUCache<string, JobResult>;
  private described: WorkerInfo;

  constructor(
    private readonly worker: Worker,
    address: QueueAddress,
    private readonly posting: Posting,
    private readonly log: Logger,
  ) {
    this.link = new Link(address, log);
    this.described = this.describe();
    const maxSize = REMEMBERED_FACTOR * worker.limits.resultBytes;
    this.results = new LRUCache<string, JobResult>({ max: KEPT.count, maxSize, sizeCalculation: bytesOf });
  }

  async open(): Promise<void> {
    await this.link.open([TO_ALL_WORKERS, channelOf(this.id)], (text, channel) => {
      if (channel === TO_ALL_WORKERS) return void this.announce();
      this.wanted = readMessage(Wanted, text) ?? this.wanted;
      this.stopUnwanted();
    });
    const connection = { ...this.link.address.options, maxRetriesPerRequest: null };
    const options = { connection, prefix: PREFIX, removeOnComplete: KEPT, removeOnFail: KEPT, runRetryDelay: BEAT_MS };
    // A worker that only measures still lists the code that is made for its own CPU.
    this.consumers = LANES.map((lane) => {
      const concurrency = this.worker.slots[lane];
      return new Consumer<Errand, JobResult>(queueOf(this.id, lane), (job) => this.take(job), {
        ...options,
        concurrency,
      })
        .on("completed", ({ id = "" }) => void this.tell({ type: "ended", worker: this.id, job: id }))
        .on("error", (error) => this.link.complain(error));
    });
    this.timer = setInterval(() => void this.announce(), BEAT_MS);
    await this.announce();
  }

  /** Looks again at what is installed, and tells the server. */
  async become(problem: string | null): Promise<void> {
    this.problem = problem;
    this.described = this.describe();
    await this.announce();
  }

  /** Takes no more jobs, and settles when those that it has are done and handed in. */
  async drain(): Promise<void> {
    this.draining = true;
    await this.announce();
    const closed = Promise.all(this.consumers.map((consumer) => consumer.close()));
    while (this.active.size > 0) await Promise.all([...this.active.values()].map(({ result }) => result));
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, HANDING_IN_MS).unref())]);
    clearInterval(this.timer);
    await this.tell({ type: "gone", worker: this.id });
    this.link.close();
    await this.worker.close();
  }

  private describe(): WorkerInfo {
    const info = this.worker.info(this.posting.name);
    const slots = { ...info.slots };
    for (const lane of LANES) if (!this.posting.lanes.includes(lane)) slots[lane] = 0;
    return { ...info, slots };
  }

  private tell(message: ToServer): Promise<void> {
    return this.link.publish(TO_SERVER, message);
  }

  private announce(): Promise<void> {
    const { problem, draining } = this;
    this.link.probe();
    if (this.link.up && problem === null) this.posting.onHealthy();
    return this.tell({ type: "here", worker: this.id, info: { ...this.described, problem, draining } });
  }

  private stopUnwanted(): void {
    for (const [id, { stamp, controller }] of this.active) {
      if (stamp < this.wanted.stamp && !this.wanted.jobs.includes(id)) controller.abort(cancelled());
    }
  }

  private async take({ id = "", data }: Job<Errand, JobResult>): Promise<JobResult> {
    const known = this.results.get(id) ?? this.active.get(id)?.result;
    if (known) return known;
    const controller = new AbortController();
    const result = this.perform(id, data, controller.signal).then((ended) => {
      this.results.set(id, ended);
      this.active.delete(id);
      return ended;
    });
    this.active.set(id, { stamp: data.stamp, controller, result });
    this.stopUnwanted();
    return result;
  }

  private async perform(job: string, { learner, request }: Errand, signal: AbortSignal): Promise<JobResult> {
    const start = performance.now();
    this.log.info({ job, kind: request.kind }, "job started");
    let result: JobResult;
    try {
      result = await this.worker.perform(admit(request, this.worker.limits), learner, signal, (update) => {
        void this.tell({ type: "update", worker: this.id, job, update });
      });
    } catch (error) {
      result = jobResult([failedBuild(request.kind, error)]);
    }
    this.log.info(
      { job, kind: request.kind, status: result.status, runMs: Math.round(performance.now() - start) },
      "job ended",
    );
    return result;
  }
}
