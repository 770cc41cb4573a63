import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { languages } from "../languages";
import type { Build, Executable, Listing, JobContext } from "../languages/language";
import type { MeasuredBuild, MeasuredJob } from "../measuring/runOptions";
import { runBuilds } from "../measuring/runBuilds";
import { Failure } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import type { AsmResult, BenchResult } from "../protocol/results";
import type { WorkerInfo } from "../protocol/workers";
import type { PerfEvent } from "../sandbox/command";
import { platformProblem, probe, type Problem } from "../sandbox/diagnosis";
import { HARDWARE_EVENTS } from "../sandbox/hardwareEvents";
import { Sandbox } from "../sandbox/sandbox";
import { type Home, versionOfCode } from "../toolchains/locations";
import { digest, type Toolchain, TOOLCHAINS } from "../toolchains/pinned";
import { sandboxParts } from "../toolchains/supervisor";
import { ArtifactCache } from "./artifacts";
import { type Cores, CoreScheduler, type CoreUser } from "./cores";
import { judge } from "./judging";
import { CPU_FEATURES, MACHINE, measuringCores } from "./machine";
import { HANDOVER_MS, withMachine } from "./machineLock";
import { asFailure, benchResult, buildOutcome, failedBuild, failedJob, jobResult } from "./results";
import { bytesOf, resultTooLarge, withinSizeLimit } from "./resultSize";
import { laneOf, type ListingTask, type MeasurementTask, type Task } from "./task";
import { partialSender, progressSender, type Update } from "./updates";

const LISTING_CACHE_CHARACTERS = 16_000_000;

export interface WorkerOptions {
  /** The cores to measure on, such as `2,3`. Default: HOTPATH_CORES, or else all. */
  cores?: string | undefined;
  events?: readonly PerfEvent[];
}

/** Does jobs on this machine. */
export class Worker {
  readonly cores = new CoreScheduler(MACHINE.cores);
  readonly measuringCores: number[];
  /** The listing slot beyond the cores is kept for a learner who has no listing running. */
  readonly slots = { measurements: 1, listings: MACHINE.cores + 1 };
  /** The cores that it does not measure on. Where there are any, listings use them and wait for no measurement. */
  private readonly spare: { list: number[]; cores: CoreScheduler };
  private readonly events: readonly PerfEvent[];
  private readonly artifacts: ArtifactCache;
  private readonly listings = new LRUCache<string, Listing>({
    maxSize: LISTING_CACHE_CHARACTERS,
    sizeCalculation: (listing) => JSON.stringify(listing).length,
  });
  private opening: Promise<Sandbox> | undefined;

  constructor(
    readonly home: Home,
    readonly limits: Limits,
    { cores = process.env.HOTPATH_CORES, events = HARDWARE_EVENTS }: WorkerOptions = {},
  ) {
    this.measuringCores = measuringCores(cores);
    const spare = measuringCores(undefined).filter((core) => !this.measuringCores.includes(core));
    this.spare = { list: spare, cores: new CoreScheduler(spare.length) };
    this.events = events;
    this.artifacts = new ArtifactCache(join(home.path, "builds"), limits.cacheBytes);
  }

  info(name: string): WorkerInfo {
    const { home, slots, measuringCores } = this;
    return {
      name,
      slots,
      measuringCores,
      version: versionOfCode(),
      problem: null,
      draining: false,
      machine: { ...MACHINE, cores: measuringCores.length },
      features: CPU_FEATURES,
      libraries: home.libraries(),
      toolchains: TOOLCHAINS.filter((toolchain) => home.hasToolchain(toolchain)).map(({ id }) => id),
    };
  }

  close(): Promise<void> {
    return this.cores.close();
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

  async context(signal: AbortSignal): Promise<JobContext> {
    const { home, limits, artifacts, events, measuringCores: cores } = this;
    const whenIdle: JobContext["whenIdle"] = (key, work) =>
      this.cores.whenIdle(key, async (idle) => {
        // Long enough for another process that is waiting to measure to get in first.
        await sleep(HANDOVER_MS, undefined, { signal: idle });
        await withMachine(
          idle,
          () => undefined,
          async () => work(await this.context(idle)),
        );
      });
    return { sandbox: await this.sandbox(), home, limits, artifacts, signal, cores, events, whenIdle };
  }

  async prepare(toolchain: Toolchain): Promise<void> {
    await languages[toolchain.language].prepare(await this.context(new AbortController().signal), toolchain);
  }

  /** Uses idle time to make edits of this task's snippet compile sooner. */
  async precompileHeaders({ language, builds }: Task): Promise<void> {
    const context = await this.context(new AbortController().signal);
    const ready = ({ toolchain, libraries }: Build): boolean =>
      this.home.hasToolchain(toolchain) && libraries.every((id) => this.home.libraries().includes(id));
    for (const build of builds.filter(ready)) language.precompileHeaders(context, build);
  }

  /** Never rejects: whatever goes wrong is in the result. */
  async perform(task: Task, learner: string, signal: AbortSignal, send: (update: Update) => void): Promise<JobResult> {
    const user: CoreUser = { learner, lane: laneOf(task) };
    try {
      const context = await this.context(signal);
      send({ progress: { phase: "compiling" } });
      if (task.kind === "challenge") {
        const grading = await judge(context, this.cores.forUser(user), task, send);
        return { status: grading.status, message: grading.message, builds: [], grading };
      }
      const builds =
        task.kind === "asm"
          ? await Promise.all(task.builds.map((build) => this.list(context, user, task, build)))
          : await this.measure(context, user, task, send);
      return withinSizeLimit(task, jobResult(builds), this.limits);
    } catch (error) {
      return failedJob(task, error);
    }
  }

  private async list(
    context: JobContext,
    user: CoreUser,
    task: ListingTask,
    build: Build,
  ): Promise<AsmResult | BenchResult> {
    const { language, options } = task;
    const key = digest([build.files, build.toolchain.id, build.flags, build.libraries, options]);
    // Java's machine code comes from running it, on the measuring cores.
    const aside = this.spare.list.length > 0 && !options.machineCode;
    const place = aside ? { ...context, compilingCores: this.spare.list } : context;
    const cores = (aside ? this.spare.cores : this.cores).forUser(user);
    const make = async (): Promise<Listing> => {
      const made = await language.list(place, build, options);
      if (bytesOf(made) > this.limits.resultBytes) throw resultTooLarge(task, this.limits);
      this.listings.set(key, made);
      return made;
    };
    try {
      this.home.require(build.toolchain);
      // Another learner's job may make the same listing while this one waits for the cores.
      const listing =
        this.listings.get(key) ?? (await cores.compile(context.signal, async () => this.listings.get(key) ?? make()));
      return { ...buildOutcome(build), ...listing };
    } catch (error) {
      return failedBuild("asm", error, build);
    }
  }

  private async measure(
    context: JobContext,
    user: CoreUser,
    task: MeasurementTask,
    send: (update: Update) => void,
  ): Promise<JobResult["builds"]> {
    const { kind, language, builds, baseline, timed, profile } = task;
    const simulate = task.kind === "bench" && task.simulate;
    const tail = task.kind === "bench" && task.tail;
    const executableKind = kind === "program" ? "program" : "benchmarks";
    const cores: Cores = this.cores.forUser(user);
    const compile = (build: Build): Promise<Executable> => {
      this.home.require(build.toolchain);
      return cores.compile(context.signal, () => language.compile(context, build, executableKind));
    };
    const compiled = await Promise.allSettled(
      builds.map(async (build) => {
        const [executable, forTail] = await Promise.all([
          compile(build),
          tail ? compile({ ...build, forTail: true }) : undefined,
        ]);
        return { executable, forTail, label: builds.length > 1 ? build.label : "" };
      }),
    );
    const compiledBuilds = compiled.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    const { signal } = context;
    const listeners = {
      onProgress: progressSender(send),
      onSample: partialSender(
        compiledBuilds.map(({ label }) => label),
        send,
      ),
    };
    const run = (): Promise<MeasuredJob> =>
      cores.measure(signal, (giveWay) =>
        runBuilds(context, language, executableKind, compiledBuilds, {
          timed,
          baseline,
          simulate,
          profile,
          giveWay,
          ...listeners,
        }),
      );
    const [measured] = await Promise.allSettled([
      compiledBuilds.length === 0
        ? Promise.reject(new Error("Nothing compiled."))
        : withMachine(signal, () => send({ progress: { phase: "queued", position: 1 } }), run),
    ]);
    return compiled.map((each, index) => {
      const build = builds[index] as Build;
      if (each.status === "rejected") return failedBuild(kind, each.reason, build);
      const { diagnostics } = each.value.executable;
      if (measured.status === "rejected") {
        const failed = failedBuild(kind, measured.reason, build);
        return { ...failed, diagnostics: [...failed.diagnostics, ...diagnostics] };
      }
      const { findings, passes } = measured.value;
      const result = benchResult(task, build, findings[compiledBuilds.indexOf(each.value)] as MeasuredBuild, passes);
      return { ...result, diagnostics, machine: { ...MACHINE, cores: context.cores.length } };
    });
  }
}
