// A course's server, Valkey and workers, started as an operator starts them, and the ways in which they are made to fail.
import assert from "node:assert";
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { databaseIn } from "../../../runner/src/course/database/database";
import { root } from "../../steps";

const DISK_MEGABYTES = 128;
const HOTPATH = [process.execPath, join(root, "bin", "hotpath.mjs")];
const PRINTED_KEPT = 4000;
/** Runs its second argument on the database that is its first, and stays until its input ends. */
const SQL_SESSION = `const db = new (require("libsql"))(process.argv[1]);
db.exec("PRAGMA busy_timeout = 30000");
db.exec(process.argv[2]);
console.log("done");
process.stdin.resume().on("end", () => db.close());`;

interface Running {
  child: ChildProcessWithoutNullStreams;
  printed: string;
  ended: Promise<unknown>;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class Installation {
  private readonly folder = mkdtempSync(join(tmpdir(), "hotpath-bench-"));
  private readonly data = join(this.folder, "data");
  private readonly backup = join(this.folder, "backup.db");
  private readonly started: Running[] = [];
  private readonly named = new Map<string, Running>();
  private readonly environment: NodeJS.ProcessEnv = { HOTPATH_QUEUE_PASSWORD_FILE: join(this.folder, "password") };
  private port = 0;

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Returns the token of the link that makes the instructor. */
  async open(workers: readonly string[]): Promise<string> {
    // The data folder is a small file system in a mount namespace, so filling it touches nothing else and needs no root.
    mkdirSync(this.data);
    const mount = `mount -t tmpfs -o size=${DISK_MEGABYTES}m tmpfs "$0" && echo mounted && exec cat`;
    this.named.set(
      "disk",
      await this.start(["unshare", "--map-root-user", "--mount", "sh", "-c", mount, this.data], /mounted/),
    );

    const queuePort = await freePort();
    await this.start([...HOTPATH, "queue", "--port", String(queuePort)], /Ready to accept/);
    this.environment.HOTPATH_QUEUE = `redis://127.0.0.1:${queuePort}`;
    for (const name of workers) await this.startWorker(name);
    this.port = await freePort();
    const { printed } = await this.startServer();
    return /link=(\S+)/.exec(printed)?.[1] ?? "";
  }

  async killServer(): Promise<void> {
    await this.kill("server");
    await this.startServer();
  }

  async killWorker(name: string): Promise<void> {
    await this.kill(name);
    await this.startWorker(name);
  }

  async lockDatabase(ms: number): Promise<void> {
    await this.holdingSql("BEGIN IMMEDIATE", ms);
  }

  async fillDisk(ms: number): Promise<void> {
    // A log that SQLite is writing over again would not need any more room.
    await this.holdingSql("PRAGMA wal_checkpoint(TRUNCATE)", 0);
    const filler = join("/proc", this.diskProcess, "root", this.data, "filler");
    assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_MEGABYTES * 2 ** 20)), { code: "ENOSPC" });
    await sleep(ms);
    rmSync(filler);
  }

  backUp(): Promise<void> {
    return this.command("backup", this.backup);
  }

  restore(): Promise<void> {
    return this.command("restore", this.backup);
  }

  async close(): Promise<void> {
    for (const { child, ended } of this.started.reverse()) {
      // A worker would finish its jobs first, but Valkey has to be asked, as it is a child of its command.
      child.kill(child.spawnargs.includes("queue") ? "SIGTERM" : "SIGKILL");
      await ended;
    }
    rmSync(this.folder, { recursive: true });
  }

  private get diskProcess(): string {
    return String(this.named.get("disk")?.child.pid);
  }

  private onDisk(command: string[]): string[] {
    return ["nsenter", "--target", this.diskProcess, "--user", "--mount", "--preserve-credentials", "--wd", ...command];
  }

  private async startServer(): Promise<Running> {
    const serve = [...HOTPATH, "serve", "--course", "--port", String(this.port), "--data", this.data];
    const server = await this.start(this.onDisk(serve), /Hotpath is at/);
    this.named.set("server", server);
    return server;
  }

  private async startWorker(name: string): Promise<void> {
    this.named.set(name, await this.start([...HOTPATH, "worker", "--name", name], /"ready"/));
  }

  private async kill(name: string): Promise<void> {
    const running = this.named.get(name);
    if (!running?.child.kill("SIGKILL")) throw new Error(`The ${name} had ended by itself.\n${running?.printed}`);
    await running.ended;
  }

  private async holdingSql(sql: string, ms: number): Promise<void> {
    const session = await this.start(
      this.onDisk([process.execPath, "-e", SQL_SESSION, databaseIn(this.data), sql]),
      /^done/,
    );
    await sleep(ms);
    session.child.stdin.end();
    await session.ended;
  }

  private async command(...args: string[]): Promise<void> {
    await (
      await this.start(this.onDisk([...HOTPATH, ...args, "--data", this.data, "--json"]), /"status": ?"ok"/)
    ).ended;
  }

  /** Settles once the command has printed `ready`, and fails if it ends first. */
  private start([program = "", ...args]: string[], ready: RegExp): Promise<Running> {
    const child = spawn(program, args, { cwd: root, env: { ...process.env, ...this.environment } });
    const ended = once(child, "close").catch(() => undefined);
    const running: Running = { child, printed: "", ended };
    this.started.push(running);
    return new Promise((resolve, reject) => {
      const hear = (chunk: Buffer): void => {
        running.printed = running.printed.slice(-PRINTED_KEPT) + chunk.toString();
        if (ready.test(running.printed)) resolve(running);
      };
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("error", reject);
      void ended.then(() => reject(new Error(`${[program, ...args].join(" ")} failed.\n${running.printed}`)));
    });
  }
}
