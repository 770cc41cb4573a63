import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { Failure } from "../../protocol/failure";
import type { Limits } from "../../protocol/limits";
import type { WorkerInfo } from "../../protocol/workers";
import { versionOfCode } from "../../toolchains/locations";
import type { Pool, Station } from "../pool";
import { Link, type QueueAddress } from "./connection";
import { BEAT_MS, readMessage, TO_ALL_WORKERS, TO_SERVER, ToServer } from "./messages";
import { RemoteStation } from "./remoteStation";

/** How long the workers that are there already get to answer a new server. */
const ROLL_CALL_MS = 300;

/** The workers that have joined through Valkey. Only this server's own clock says when one has fallen silent. */
export class RemotePool implements Pool {
  private readonly known = new Map<string, RemoteStation>();
  private readonly listeners: (() => void)[] = [];
  private readonly timer = setInterval(() => this.tick(), BEAT_MS).unref();
  private readonly version = versionOfCode();
  private upAt = performance.now();
  private downAt = performance.now();

  private constructor(
    private readonly link: Link,
    private readonly limits: Pick<Limits, "workerSilenceSeconds" | "workerWaitSeconds">,
    private readonly log: Logger,
  ) {}

  static async open(address: QueueAddress, limits: Limits, log: Logger): Promise<RemotePool> {
    const pool = new RemotePool(new Link(address, log), limits, log);
    await pool.link.open([TO_SERVER], (text) => pool.hear(readMessage(ToServer, text)));
    await pool.link.publish(TO_ALL_WORKERS, {});
    await sleep(ROLL_CALL_MS);
    return pool;
  }

  stations(): Station[] {
    return [...this.known.values()];
  }

  absence(): Failure | undefined {
    const none = (message: string): Failure => new Failure("unavailable", message, { cause: "no-worker" });
    if (!this.link.up) return none("The server cannot reach its queue. Try again in a minute, or tell the operator.");
    const all = this.stations().map((station) => station.info());
    if (all.some(({ problem, draining }) => problem === null && !draining)) return undefined;
    const ailing = all.find(({ problem }) => problem !== null);
    if (ailing) return none(`No worker can run code. ${ailing.name} says: ${ailing.problem}`);
    return none("No worker is connected, so no code can be run. Try again in a minute, or tell the operator.");
  }

  check(): Promise<void> {
    const absence = this.absence();
    return absence ? Promise.reject(absence) : Promise.resolve();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.known.values()].map((station) => station.close()));
    this.link.close();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }

  private hear(message: ToServer | undefined): void {
    if (!message) return this.log.warn("a worker sent something unreadable, and may be of another version");
    const station = this.known.get(message.worker);
    if (station) station.heardAt = performance.now();
    if (message.type === "here") this.greet(message.worker, message.info);
    else if (message.type === "update") station?.update(message.job, message.update);
    else if (message.type === "ended") void station?.check(message.job);
    else this.retire(message.worker, "left");
  }

  private greet(id: string, said: WorkerInfo): void {
    const mismatch = `It runs Hotpath ${said.version}, and the server ${this.version}. Upgrade them together.`;
    const info = said.version === this.version ? said : { ...said, problem: mismatch };
    const station = this.known.get(id);
    if (JSON.stringify(station?.announced) === JSON.stringify(info)) return;
    if (station) station.announced = info;
    else this.known.set(id, new RemoteStation(id, info, this.link));
    const { name: worker, problem, draining } = info;
    this.log.info({ worker, problem, draining }, station ? "worker changed" : "worker joined");
    this.changed();
  }

  private retire(id: string, how: "left" | "fell silent" | "is out of reach"): void {
    const station = this.known.get(id);
    if (!station) return;
    this.known.delete(id);
    this.log[how === "left" ? "info" : "warn"]({ worker: station.name }, `worker ${how}`);
    void station.retire(how !== "fell silent");
    this.changed();
  }

  private tick(): void {
    const now = performance.now();
    const { up } = this.link;
    this[up ? "upAt" : "downAt"] = now;
    this.link.probe();
    for (const [id, station] of this.known) {
      // Nobody could be heard while the queue was down.
      const silentMs = now - Math.max(station.heardAt, this.downAt);
      if (now - this.upAt > this.limits.workerWaitSeconds * 1000) this.retire(id, "is out of reach");
      else if (silentMs > this.limits.workerSilenceSeconds * 1000) this.retire(id, "fell silent");
      else void station.refresh();
    }
  }
}
