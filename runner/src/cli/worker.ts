import { writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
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

const LOOK_AGAIN_MS = 10_000;

/** Where that leaves two to measure on, the first core is kept for listings. */
function defaultCores(): string {
  const own = measuringCores(undefined);
  return own.slice(own.length > 2 ? 1 : 0).join(",");
}

/** Does the queue's jobs until it is told to stop. */
export async function work({ queue, name = hostname().slice(0, 63), only }: WorkerOptions): Promise<void> {
  if (!queue)
    throw new UsageError("A worker needs --queue, or HOTPATH_QUEUE: an address such as rediss://course.example:6380.");
  const named = WorkerName.safeParse(name);
  if (!named.success)
    throw new UsageError(`A worker's name ${named.error.issues[0]?.message}. Choose one with --name.`);
  const log = openLog().child({ worker: name });
  const worker = new Worker(new Home(), limitsFrom(process.env), {
    cores: process.env.HOTPATH_CORES || defaultCores(),
  });
  const healthFile = process.env.HOTPATH_HEALTH_FILE;
  const onHealthy = (): void => void (healthFile && writeFile(healthFile, "").catch(() => undefined));
  const service = new WorkerService(
    worker,
    queueAddress(queue),
    { name, lanes: only ? [only] : LANES, onHealthy },
    log,
  );
  await service.open();

  const drain = (): void => {
    // A second signal then ends it at once, and the server reruns its jobs elsewhere.
    process.off("SIGINT", drain).off("SIGTERM", drain);
    log.info("draining");
    void service.drain().then(() => process.exit(0));
  };
  process.on("SIGINT", drain).on("SIGTERM", drain);

  // With no sandbox it runs nothing, but stays to say why, and takes up work once that is mended.
  for (;;) {
    try {
      await worker.sandbox();
      for (const toolchain of TOOLCHAINS) if (worker.home.hasToolchain(toolchain)) await worker.prepare(toolchain);
      break;
    } catch (error) {
      if (messageOf(error) !== service.problem) log.error({ problem: messageOf(error) }, "cannot run code");
      await service.setProblem(messageOf(error));
      await sleep(LOOK_AGAIN_MS);
    }
  }
  await service.setProblem(null);
  log.info({ cores: worker.measuringCores }, "ready");
  await precompileLessonHeaders(worker).catch((error: unknown) =>
    log.warn({ error: messageOf(error) }, "could not precompile"),
  );
}
