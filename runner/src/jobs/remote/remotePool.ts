// The workers that have joined through Valkey: who has announced themselves, and who has left or fallen silent.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Logger } from "pino";
import { Failure } from "../../protocol/failure";
import type { Limits } from "../../protocol/limits";
import { isReady, type WorkerInfo } from "../../protocol/workers";
import { versionOfCode } from "../../toolchains/locations";
import type { Pool, WorkerHandle } from "../pool";
import type { QueueAddress } from "./address";
import { ValkeyConnection } from "./connection";
import {
  type Announcement,
  ANNOUNCEMENT_INTERVAL_MS,
  DISCOVERY_CHANNEL,
  parseMessage,
  SERVER_CHANNEL,
  WorkerMessage,
} from "./messages";
import { type RemovalReason, RemoteWorker } from "./remoteWorker";

/** How long the workers that are there already get to answer a new server. */
const DISCOVERY_MS = 300;

function noWorker(message: string): Failure {
  return new Failure("unavailable", message, { cause: "no-worker" });
}

export class RemotePool implements Pool {
  private readonly workersById = new Map<string, RemoteWorker>();
  private readonly listeners: (() => void)[] = [];
  private readonly timer = setInterval(() => this.removeLostWorkers(), ANNOUNCEMENT_INTERVAL_MS).unref();
  private readonly version = versionOfCode();
  /** When the connection to Valkey was last seen up, and last seen down. */
  private lastUpAt = performance.now();
  private lastDownAt = performance.now();

  private constructor(
    private readonly connection: ValkeyConnection,
    private readonly limits: Pick<Limits, "workerSilenceSeconds" | "workerWaitSeconds">,
    private readonly log: Logger,
  ) {}

  static async open(address: QueueAddress, limits: Limits, log: Logger): Promise<RemotePool> {
    const connection = new ValkeyConnection(address, log);
    const pool = new RemotePool(connection, limits, log);
    await connection.open([SERVER_CHANNEL], (text) => pool.receive(text));
    await connection.publish(DISCOVERY_CHANNEL, {});
    await sleep(DISCOVERY_MS);
    return pool;
  }

  workers(): WorkerHandle[] {
    return [...this.workersById.values()];
  }

  whyUnavailable(): Failure | undefined {
    if (!this.connection.isUp) {
      return noWorker("The server cannot reach its queue. Try again in a minute, or tell the operator.");
    }
    const infos = this.workers().map((worker) => worker.info());
    if (infos.some(isReady)) return undefined;
    const broken = infos.find(({ problem }) => problem !== null);
    if (broken) return noWorker(`No worker can run code. ${broken.name} says: ${broken.problem}`);
    return noWorker("No worker is connected, so no code can be run. Try again in a minute, or tell the operator.");
  }

  check(): Promise<void> {
    const failure = this.whyUnavailable();
    return failure ? Promise.reject(failure) : Promise.resolve();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    // Disconnecting first means that no announcement can add a worker while the others are being closed.
    this.connection.close();
    await Promise.all([...this.workersById.values()].map((worker) => worker.close()));
  }

  private notifyListeners(): void {
    for (const listener of this.listeners) listener();
  }

  private receive(text: string): void {
    const message = parseMessage(WorkerMessage, text);
    if (!message) this.log.warn("a worker sent something unreadable, and may be of another version");
    else if (message.type === "here") this.receiveAnnouncement(message);
    else this.remove(message.worker, "left");
  }

  private receiveAnnouncement({ worker: id, info: announced, runningJobs }: Announcement): void {
    const info = this.withVersionChecked(announced);
    const known = this.workersById.get(id);
    const worker = known ?? new RemoteWorker(id, info, this.connection);
    worker.lastHeardAt = performance.now();
    worker.reconcile(runningJobs);
    if (known && isDeepStrictEqual(known.announced, info)) return;

    worker.announced = info;
    this.workersById.set(id, worker);
    const { name, problem, draining } = info;
    this.log.info({ worker: name, problem, draining }, known ? "worker changed" : "worker joined");
    this.notifyListeners();
  }

  /** A worker of another version is listed with a problem, so it gets no jobs and the status page says why. */
  private withVersionChecked(info: WorkerInfo): WorkerInfo {
    if (info.version === this.version) return info;
    const problem = `It runs Hotpath ${info.version}, and the server ${this.version}. Upgrade them together.`;
    return { ...info, problem };
  }

  private remove(id: string, reason: RemovalReason): void {
    const worker = this.workersById.get(id);
    if (!worker) return;
    this.workersById.delete(id);
    const level = reason === "left" ? "info" : "warn";
    this.log[level]({ worker: worker.name }, `worker ${reason}`);
    void worker.remove(reason);
    this.notifyListeners();
  }

  /** Only this server's own clock is used, so the workers' clocks need not agree with it. */
  private removeLostWorkers(): void {
    const now = performance.now();
    if (this.connection.isUp) this.lastUpAt = now;
    else this.lastDownAt = now;
    this.connection.ping();

    const outageMs = now - this.lastUpAt;
    for (const [id, worker] of this.workersById) {
      // Nobody could be heard while the connection was down, so that time is not silence.
      const silentMs = now - Math.max(worker.lastHeardAt, this.lastDownAt);
      if (outageMs > this.limits.workerWaitSeconds * 1000) this.remove(id, "is out of reach");
      else if (silentMs > this.limits.workerSilenceSeconds * 1000) this.remove(id, "fell silent");
    }
  }
}
