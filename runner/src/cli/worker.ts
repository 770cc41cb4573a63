// Joins a server's queue, and does its jobs until it is told to stop.
import { writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { measuringCores } from "../jobs/machine";
import { queueAddress } from "../jobs/remote/address";
import { WorkerService } from "../jobs/remote/service";
import { Worker } from "../jobs/worker";
import { messageOf } from "../protocol/failure";
import { limitsFrom } from "../protocol/limits";
import { type Lane, LANES, WorkerName } from "../protocol/workers";
import { Home } from "../toolchains/locations";
import { TOOLCHAINS } from "../toolchains/pinned";
import { precompileLessonHeaders } from "./precompiledHeaders";
import { openLog } from "./log";
import { UsageError } from "./terminal";

export interface WorkerOptions {
  queue?: string;
  name?: string;
  only?: Lane;
}

const RETRY_MS = 10_000;
const LONGEST_NAME = 63;

/** The first core is kept for listings, if that leaves two to measure on. */
function defaultCores(): string {
  const all = measuringCores(undefined);
  const cores = all.length > 2 ? all.slice(1) : all;
  return cores.join(",");
}

/** A container's health check looks at when this file was last written. */
function touchHealthFile(): void {
  const path = process.env.HOTPATH_HEALTH_FILE;
  if (path) writeFile(path, "").catch(() => undefined);
}

/** After a first signal, the worker finishes its jobs. A second ends it at once, and the server reruns them elsewhere. */
function drainOnSignal(service: WorkerService, log: Logger): void {
  const drain = (): void => {
    process.off("SIGINT", drain).off("SIGTERM", drain);
    log.info("draining");
    void service.drain().then(() => process.exit(0));
  };
  process.on("SIGINT", drain).on("SIGTERM", drain);
}

async function prepare(worker: Worker): Promise<void> {
  await worker.sandbox();
  const installed = TOOLCHAINS.filter((toolchain) => worker.home.hasToolchain(toolchain));
  for (const toolchain of installed) await worker.prepare(toolchain);
}

/** With no sandbox a worker runs nothing, but it stays to say why, and takes jobs once that is fixed. */
async function untilPrepared(worker: Worker, service: WorkerService, log: Logger): Promise<void> {
  for (;;) {
    try {
      return await prepare(worker);
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== service.problem) log.error({ problem }, "cannot run code");
      await service.setProblem(problem);
      await sleep(RETRY_MS);
    }
  }
}

export async function runWorker(options: WorkerOptions): Promise<void> {
  const { queue, name = hostname().slice(0, LONGEST_NAME), only } = options;
  if (!queue) {
    throw new UsageError("A worker needs --queue, or HOTPATH_QUEUE: an address such as rediss://course.example:6380.");
  }
  const { error: nameError } = WorkerName.safeParse(name);
  if (nameError) throw new UsageError(`A worker's name ${nameError.issues[0]?.message}. Choose one with --name.`);

  const log = openLog().child({ worker: name });
  const worker = new Worker(new Home(), limitsFrom(process.env), {
    cores: process.env.HOTPATH_CORES || defaultCores(),
  });
  const lanes = only ? [only] : LANES;
  const service = new WorkerService(worker, queueAddress(queue), { name, lanes, onHealthy: touchHealthFile }, log);
  await service.open();
  drainOnSignal(service, log);

  await untilPrepared(worker, service, log);
  await service.setProblem(null);
  log.info({ cores: worker.measuringCores }, "ready");
  await precompileLessonHeaders(worker).catch((error: unknown) =>
    log.warn({ error: messageOf(error) }, "could not precompile"),
  );
}
