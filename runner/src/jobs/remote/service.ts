// A remote worker's side of the queue: it announces itself to the server, and does the jobs that BullMQ hands it.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker as Consumer } from "bullmq";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { cancelled } from "../../protocol/failure";
import type { JobResult } from "../../protocol/jobs";
import { type Lane, LANES, type WorkerInfo } from "../../protocol/workers";
import { admit } from "../admission";
import { failedBuild, jobResult } from "../results";
import { bytesOf } from "../resultSize";
import type { Update } from "../updates";
import type { Worker } from "../worker";
import type { QueueAddress } from "./address";
import { ValkeyConnection } from "./connection";
import {
  ANNOUNCEMENT_INTERVAL_MS,
  CancelMessage,
  DISCOVERY_CHANNEL,
  type JobData,
  KEY_PREFIX,
  parseMessage,
  queueName,
  SERVER_CHANNEL,
  workerChannel,
  type WorkerMessage,
} from "./messages";

/** How soon BullMQ tries again after it could not reach Valkey. */
const RETRY_MS = 1000;
/** How long a draining worker goes on trying to deliver its last results. */
const DELIVERY_TIMEOUT_MS = 10_000;
const MOST_RECENT_RESULTS = 64;
/** The recent results take up at most this many times the largest result. */
const RECENT_RESULTS_FACTOR = 2;

export interface ServiceOptions {
  name: string;
  /** The lanes that it offers to take jobs of. */
  lanes: readonly Lane[];
  /** Called at each announcement while it is connected and can run code. */
  onHealthy(): void;
}

interface RunningJob {
  controller: AbortController;
  result: Promise<JobResult>;
}

export class WorkerService {
  /** Why it cannot run code, which it tells the server. */
  problem: string | null = "It is starting.";
  private draining = false;
  private info: WorkerInfo;
  private readonly id = randomUUID();
  private readonly connection: ValkeyConnection;
  private consumers: Consumer<JobData, JobResult>[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly running = new Map<string, RunningJob>();
  private readonly recentResults: LRUCache<string, JobResult>;

  constructor(
    private readonly worker: Worker,
    address: QueueAddress,
    private readonly options: ServiceOptions,
    private readonly log: Logger,
  ) {
    this.connection = new ValkeyConnection(address, log);
    this.info = this.readInfo();
    this.recentResults = new LRUCache<string, JobResult>({
      max: MOST_RECENT_RESULTS,
      maxSize: RECENT_RESULTS_FACTOR * worker.limits.resultBytes,
      sizeCalculation: bytesOf,
    });
  }

  async open(): Promise<void> {
    await this.connection.open([DISCOVERY_CHANNEL, workerChannel(this.id)], (text, channel) => {
      if (channel === DISCOVERY_CHANNEL) void this.announce();
      else this.cancel(parseMessage(CancelMessage, text)?.cancel ?? []);
    });
    // Both lanes, as a worker that only measures still lists the code that is made for its own CPU.
    this.consumers = LANES.map((lane) => this.consume(lane));
    this.timer = setInterval(() => void this.announce(), ANNOUNCEMENT_INTERVAL_MS);
    await this.announce();
  }

  /** Also looks again at what is installed, and tells the server at once. */
  async setProblem(problem: string | null): Promise<void> {
    this.problem = problem;
    this.info = this.readInfo();
    await this.announce();
  }

  /** Takes no more jobs, and settles when those that it has are done and their results delivered. */
  async drain(): Promise<void> {
    this.draining = true;
    await this.announce();
    // BullMQ's `close` waits for the running jobs and delivers their results. With Valkey down it would wait for ever.
    const delivered = Promise.all(this.consumers.map((consumer) => consumer.close()));
    while (this.running.size > 0) await Promise.all([...this.running.values()].map(({ result }) => result));
    await Promise.race([delivered, sleep(DELIVERY_TIMEOUT_MS, undefined, { ref: false })]);

    clearInterval(this.timer);
    await this.tellServer({ type: "gone", worker: this.id });
    this.connection.close();
    await this.worker.close();
  }

  private consume(lane: Lane): Consumer<JobData, JobResult> {
    const consumer = new Consumer<JobData, JobResult>(queueName(this.id, lane), (job) => this.performOnce(job), {
      connection: { ...this.connection.address.options, maxRetriesPerRequest: null },
      prefix: KEY_PREFIX,
      concurrency: this.worker.slots[lane],
      runRetryDelay: RETRY_MS,
    });
    return consumer.on("error", (error) => this.connection.logError(error));
  }

  private readInfo(): WorkerInfo {
    const info = this.worker.info(this.options.name);
    const slots = { measurements: 0, listings: 0 };
    for (const lane of this.options.lanes) slots[lane] = info.slots[lane];
    return { ...info, slots };
  }

  private tellServer(message: WorkerMessage): Promise<void> {
    return this.connection.publish(SERVER_CHANNEL, message);
  }

  private announce(): Promise<void> {
    this.connection.ping();
    if (this.connection.isUp && this.problem === null) this.options.onHealthy();
    return this.tellServer({
      type: "here",
      worker: this.id,
      info: { ...this.info, problem: this.problem, draining: this.draining },
      runningJobs: [...this.running.keys()],
    });
  }

  /** BullMQ's `cancelJob` would abort only the latest delivery of a job, and the first is the one that does the work. */
  private cancel(jobIds: string[]): void {
    for (const jobId of jobIds) this.running.get(jobId)?.controller.abort(cancelled());
  }

  /**
   * BullMQ knows a job's id only while Valkey holds the job. After Valkey restarts, the server adds its unfinished jobs
   * again and BullMQ delivers them as new, so a job that has been seen here gets the result of its first delivery.
   */
  private async performOnce(job: Job<JobData, JobResult>): Promise<JobResult> {
    const jobId = job.id as string;
    const firstResult = this.recentResults.get(jobId) ?? this.running.get(jobId)?.result;
    if (firstResult) return firstResult;

    const controller = new AbortController();
    const pending = this.perform(job, controller.signal);
    this.running.set(jobId, { controller, result: pending });
    const result = await pending;
    this.recentResults.set(jobId, result);
    this.running.delete(jobId);
    return result;
  }

  private async perform(job: Job<JobData, JobResult>, signal: AbortSignal): Promise<JobResult> {
    const { learner, request } = job.data;
    const sendUpdate = (update: Update): void => {
      // During an outage BullMQ would hold every update in memory, and send them all when they are long out of date.
      if (this.connection.isUp) job.updateProgress(update).catch(() => undefined);
    };
    const startedAt = performance.now();
    this.log.info({ job: job.id, kind: request.kind }, "job started");

    let result: JobResult;
    try {
      result = await this.worker.perform(admit(request, this.worker.limits), learner, signal, sendUpdate);
    } catch (error) {
      result = jobResult([failedBuild(request.kind, error)]);
    }
    const runMs = Math.round(performance.now() - startedAt);
    this.log.info({ job: job.id, kind: request.kind, status: result.status, runMs }, "job ended");
    return result;
  }
}
