import { messageOf } from "../protocol/failure";
import type { Job, JobRequest, JobResult, Progress, SnippetRequest, ToolchainInfo } from "../protocol/jobs";
import { LANGUAGES } from "../protocol/languages";
import { type Limits, limitsFrom } from "../protocol/limits";
import type { AsmResult, BenchResult } from "../protocol/results";
import type { RunnerStatus } from "../protocol/workers";
import { Home } from "../toolchains/locations";
import { admit } from "./admission";
import { localPool } from "./localPool";
import type { Pool } from "./pool";
import { Queue } from "./queue";
import { toJobRequest } from "./requestBodies";
import { failedBuild, jobResult } from "./results";
import { laneOf, type TaskRequest } from "./task";
import { Worker, type WorkerOptions } from "./worker";

export interface Caller {
  learner?: string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

type ResultOf<Kind> = Kind extends "asm" ? AsmResult : BenchResult;

/** The job for one source file and one build. Like `toJobRequest`, it throws if a tool does not suit the kind. */
export function snippetJob<Kind extends JobRequest["kind"]>(
  kind: Kind,
  { source, language, toolchain, flags, ...options }: SnippetRequest,
): JobRequest & { kind: Kind } {
  const files = [{ name: LANGUAGES[language].snippetFile, content: source }];
  const body = { kind, language, files, ...options, libraries: [], builds: [{ toolchain, flags }] };
  return toJobRequest(body) as JobRequest & { kind: Kind };
}

/** The one way in for the HTTP routes and the commands: a queue in front of this machine's worker, or of a pool of others. */
export class Runner {
  readonly worker: Worker;
  readonly pool: Pool;
  readonly queue: Queue;

  constructor(
    readonly home = new Home(),
    readonly limits: Limits = limitsFrom(process.env),
    options: WorkerOptions & { pool?: Pool | undefined } = {},
  ) {
    this.worker = new Worker(home, limits, options);
    this.pool = options.pool ?? localPool(this.worker);
    this.queue = new Queue(this.pool, limits);
  }

  /** One is `installed` if any worker has it. */
  toolchains(): ToolchainInfo[] {
    const installed = this.pool.stations().flatMap((station) => station.info().toolchains);
    return this.home.toolchains().map((toolchain) => ({ ...toolchain, installed: installed.includes(toolchain.id) }));
  }

  async status(): Promise<RunnerStatus> {
    const { scheduler } = this.queue;
    const problem = await this.pool.check().then(() => null, messageOf);
    const workers = this.pool.stations().map((station) => ({
      ...station.info(),
      running: {
        measurements: scheduler.running("measurements", station).length,
        listings: scheduler.running("listings", station).length,
      },
    }));
    return { problem, workers, lanes: scheduler.lanes(), mostWaiting: this.limits.waiting };
  }

  /** Throws a `Failure` if the job is rejected or there is no room. */
  submit(request: TaskRequest, learner: string): Job {
    // Admitting a large job takes far longer than finding that there is no room for it.
    this.queue.checkRoom(laneOf(request), learner);
    return this.queue.submit(admit(request, this.limits), learner);
  }

  /** Submits a job with one build, and waits. A refusal is a result like any other. */
  async run<Kind extends JobRequest["kind"]>(
    request: JobRequest & { kind: Kind },
    caller: Caller = {},
  ): Promise<ResultOf<Kind>> {
    return (await this.complete(request, caller)).builds[0] as ResultOf<Kind>;
  }

  async complete(request: TaskRequest, { learner = "local", signal, onProgress }: Caller = {}): Promise<JobResult> {
    let id: string;
    try {
      ({ id } = this.submit(request, learner));
    } catch (error) {
      return jobResult([failedBuild(request.kind, error)]);
    }
    let stopping: Promise<void> | undefined;
    const cancel = (): void => void (stopping = this.queue.cancel(id));
    signal?.addEventListener("abort", cancel);
    const result = await new Promise<JobResult>((resolve) => {
      this.queue.watch(id, (job) => (job.result ? resolve(job.result) : job.progress && onProgress?.(job.progress)));
      if (signal?.aborted) cancel();
    });
    signal?.removeEventListener("abort", cancel);
    await stopping;
    return result;
  }

  async close(): Promise<void> {
    await Promise.all([this.worker.close(), this.queue.close()]);
    await this.pool.close();
  }
}
