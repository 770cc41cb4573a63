import type { Job, JobRequest, JobResult, Progress, SnippetRequest } from "../protocol/jobs";
import { LANGUAGES } from "../protocol/languages";
import { type Limits, limitsFrom } from "../protocol/limits";
import type { AsmResult, BenchResult } from "../protocol/results";
import { Home } from "../toolchains/locations";
import { admit, type Request } from "./admission";
import { MACHINE } from "./machine";
import { Queue } from "./queue";
import { failedBuild, jobResult } from "./results";
import { Worker, type WorkerOptions } from "./worker";

export interface Caller {
  learner?: string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

type ResultOf<Kind> = Kind extends "asm" ? AsmResult : BenchResult;

export function snippetJob<Kind extends JobRequest["kind"]>(
  kind: Kind,
  { source, language, toolchain, flags, ...options }: SnippetRequest,
): JobRequest & { kind: Kind } {
  const files = [{ name: LANGUAGES[language].snippetFile, content: source }];
  return { kind, language, files, ...options, libraries: [], builds: [{ toolchain, flags }] };
}

/** The one way in for the HTTP routes and the commands: a queue in front of this machine's worker. */
export class Runner {
  readonly worker: Worker;
  readonly queue: Queue;

  constructor(
    readonly home = new Home(),
    readonly limits: Limits = limitsFrom(process.env),
    options: WorkerOptions = {},
  ) {
    this.worker = new Worker(home, limits, options);
    this.queue = new Queue((...job) => this.worker.perform(...job), limits, MACHINE.cores);
  }

  /** Throws a `Failure` if the job is rejected or there is no room. */
  submit(request: Request, learner: string): Job {
    return this.queue.submit(admit(request, this.limits), learner);
  }

  /** Submits a job with one build, and waits. A refusal is a result like any other. */
  async run<Kind extends JobRequest["kind"]>(
    request: JobRequest & { kind: Kind },
    caller: Caller = {},
  ): Promise<ResultOf<Kind>> {
    return (await this.complete(request, caller)).builds[0] as ResultOf<Kind>;
  }

  async complete(request: Request, { learner = "local", signal, onProgress }: Caller = {}): Promise<JobResult> {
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
    await Promise.all([this.worker.cores.close(), this.queue.close()]);
  }
}
