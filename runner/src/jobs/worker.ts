import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { languages } from "../languages";
import type { Build, Listing, Program, Workshop } from "../languages/language";
import { crashed } from "../languages/measuring/crashes";
import { type Measured, Measurement } from "../languages/measuring/measurement";
import { Failure } from "../protocol/failure";
import type { JobResult, Progress } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import type { AsmResult, BenchResult } from "../protocol/results";
import { platformProblem, probe, type Problem } from "../sandbox/diagnosis";
import { Sandbox } from "../sandbox/sandbox";
import { summarise } from "../statistics/summary";
import type { Home } from "../toolchains/locations";
import { digest, type Toolchain } from "../toolchains/pinned";
import { sandboxParts } from "../toolchains/supervisor";
import type { Task } from "./admission";
import { ArtifactCache } from "./artifacts";
import { Cores } from "./cores";
import { MACHINE } from "./machine";
import { RETRY_MS, withMachine } from "./machineLock";
import { asFailure, buildOutcome, failedBuild, jobResult } from "./results";

const LISTING_CACHE_CHARACTERS = 16_000_000;

/** Does jobs on this machine. */
export class Worker {
  readonly cores = new Cores(MACHINE.cores);
  private readonly artifacts: ArtifactCache;
  private readonly listings = new LRUCache<string, Listing>({
    maxSize: LISTING_CACHE_CHARACTERS,
    sizeCalculation: (listing) => JSON.stringify(listing).length,
  });
  private opening: Promise<Sandbox> | undefined;

  constructor(
    readonly home: Home,
    readonly limits: Limits,
  ) {
    this.artifacts = new ArtifactCache(join(home.path, "builds"), limits.cacheBytes);
  }

  /** Fails unless a sandbox really works. It tries again each time, so that a remedy needs no restart. */
  sandbox(): Promise<Sandbox> {
    const refuse = (problem: Problem | undefined): void => {
      if (problem) throw new Failure("unavailable", `${problem.cause}. ${problem.remedy}`);
    };
    this.opening ??= (async () => {
      refuse(platformProblem());
      const sandbox = await Sandbox.open(await sandboxParts(this.home));
      refuse(await probe(sandbox));
      return sandbox;
    })().catch((error: unknown) => {
      this.opening = undefined;
      throw asFailure(error);
    });
    return this.opening;
  }

  async workshop(signal: AbortSignal): Promise<Workshop> {
    const { home, limits, artifacts } = this;
    const whenIdle: Workshop["whenIdle"] = (key, work) =>
      this.cores.whenIdle(key, async (idle) => {
        // Long enough for another process that is waiting to measure to get in first.
        await sleep(2 * RETRY_MS, undefined, { signal: idle });
        await withMachine(
          idle,
          () => undefined,
          async () => work(await this.workshop(idle)),
        );
      });
    return { sandbox: await this.sandbox(), home, limits, artifacts, signal, whenIdle };
  }

  async prepare(toolchain: Toolchain): Promise<void> {
    await languages[toolchain.language].prepare(await this.workshop(new AbortController().signal), toolchain);
  }

  /** Uses idle time to make edits of this task's snippet compile sooner. */
  async anticipate({ language, builds }: Task): Promise<void> {
    const workshop = await this.workshop(new AbortController().signal);
    for (const build of builds) if (this.home.hasToolchain(build.toolchain)) language.anticipate(workshop, build);
  }

  /** Never rejects: whatever goes wrong is in the result. */
  async perform(task: Task, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<JobResult> {
    try {
      const workshop = await this.workshop(signal);
      onProgress({ phase: "compiling" });
      return jobResult(
        task.kind === "asm"
          ? await Promise.all(task.builds.map((build) => this.list(workshop, task, build)))
          : await this.measure(workshop, task, onProgress),
      );
    } catch (error) {
      return jobResult(task.builds.map((build) => failedBuild(task.kind, error, build)));
    }
  }

  private compiling<T>({ signal }: Workshop, build: Build, work: () => Promise<T>): Promise<T> {
    this.home.require(build.toolchain);
    return this.cores.compile(signal, work);
  }

  private async list(workshop: Workshop, { language }: Task, build: Build): Promise<AsmResult | BenchResult> {
    const key = digest([build.files, build.toolchain.id, build.flags]);
    try {
      const listing =
        this.listings.get(key) ?? (await this.compiling(workshop, build, () => language.list(workshop, build)));
      this.listings.set(key, listing);
      return { ...buildOutcome(build), ...listing };
    } catch (error) {
      return failedBuild("asm", error, build);
    }
  }

  private async measure(
    workshop: Workshop,
    task: Task,
    onProgress: (progress: Progress) => void,
  ): Promise<JobResult["builds"]> {
    const { kind, language, builds, baseline } = task;
    const compiled = await Promise.allSettled(
      builds.map(async (build) => this.compiling(workshop, build, () => language.compile(workshop, build))),
    );
    const programs = compiled.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    const { signal } = workshop;
    const conditions = { timed: kind === "bench", baseline, onProgress };
    const run = (): Promise<Measured> =>
      this.cores.measure(signal, (giveWay) =>
        new Measurement(workshop, language, programs, { ...conditions, giveWay }).run(),
      );
    const [measured] = await Promise.allSettled([
      programs.length === 0
        ? Promise.reject(new Error("Nothing compiled."))
        : withMachine(signal, () => onProgress({ phase: "queued", position: 1 }), run),
    ]);
    return compiled.map((program, index) => {
      const build = builds[index] as Build;
      if (program.status === "rejected") return failedBuild(kind, program.reason, build);
      const { diagnostics } = program.value;
      if (measured.status === "rejected") return { ...failedBuild(kind, measured.reason, build), diagnostics };
      return benchResult(task, build, program.value, measured.value, programs.indexOf(program.value));
    });
  }
}

function benchResult(
  task: Task,
  build: Build,
  { diagnostics }: Program,
  measured: Measured,
  index: number,
): BenchResult {
  const { margin, band } = task.language.plan;
  const { output, passes } = measured;
  const { benchmarks, comparisons } = summarise(measured.observations[index] ?? [], { margin, band }, task.baseline);
  const method = task.kind === "bench" ? { processes: passes, margin, band } : null;
  const result = { ...buildOutcome(build), diagnostics, output, benchmarks, comparisons, method };
  const [first] = benchmarks;
  if (!first || benchmarks.some(({ error }) => error === null)) return result;
  const message = `No benchmark could be measured. ${first.name} failed: ${first.error?.replace(/\.?$/, ".")}`;
  return { ...result, ...crashed(message, output, `${message}\n${output}`).outcome };
}
