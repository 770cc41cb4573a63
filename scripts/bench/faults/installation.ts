// A course's server and workers, started as an operator starts them, and the ways in which they are made to fail.
import assert from "node:assert";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { databaseIn } from "../../../runner/src/course/database/database";
import { freePort, HOTPATH, Program } from "../processes";

const DISK_MEGABYTES = 128;
/** Runs its second argument on the database that is its first, and stays until its input ends. */
const SQL_SESSION = `const db = new (require("libsql"))(process.argv[1]);
db.exec("PRAGMA busy_timeout = 30000");
db.exec(process.argv[2]);
console.log("done");
process.stdin.resume().on("end", () => db.close());`;

export class Installation {
  private readonly data: string;
  private readonly backup: string;
  private readonly started: Program[] = [];
  /** The programs that are needed again: "disk", "server", and each worker by its name. */
  private readonly named = new Map<string, Program>();
  private port = 0;

  /** Its files go into `folder`. The server and the workers join the queue that `environment` names. */
  constructor(
    folder: string,
    private readonly environment: NodeJS.ProcessEnv,
  ) {
    this.data = join(folder, "data");
    this.backup = join(folder, "backup.db");
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Returns the token of the link that makes the instructor. */
  async open(workers: readonly string[]): Promise<string> {
    // The data folder is a small file system in a mount namespace, so filling it touches nothing else and needs no root.
    mkdirSync(this.data);
    const mount = `mount -t tmpfs -o size=${DISK_MEGABYTES}m tmpfs "$0" && echo mounted && exec cat`;
    const unshare = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, this.data];
    this.named.set("disk", await this.start(unshare, /mounted/));

    for (const name of workers) await this.startWorker(name);
    this.port = await freePort();
    const { output } = await this.startServer();
    return /link=(\S+)/.exec(output)?.[1] ?? "";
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
    await this.holdSqlSession("BEGIN IMMEDIATE", ms);
  }

  async fillDisk(ms: number): Promise<void> {
    // A log that SQLite is writing over again would not need any more room.
    await this.holdSqlSession("PRAGMA wal_checkpoint(TRUNCATE)", 0);
    const filler = join("/proc", this.diskProcess, "root", this.data, "filler");
    assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_MEGABYTES * 2 ** 20)), { code: "ENOSPC" });
    await sleep(ms);
    rmSync(filler);
  }

  backUp(): Promise<void> {
    return this.runDataCommand("backup", this.backup);
  }

  restore(): Promise<void> {
    return this.runDataCommand("restore", this.backup);
  }

  async close(): Promise<void> {
    // Asked to stop, a worker would finish its jobs first.
    for (const program of this.started.toReversed()) await program.stop("SIGKILL");
  }

  private get diskProcess(): string {
    return String(this.named.get("disk")?.child.pid);
  }

  /** The command, changed to run where the small file system is mounted. */
  private onDisk(command: string[]): string[] {
    return ["nsenter", "--target", this.diskProcess, "--user", "--mount", "--preserve-credentials", "--wd", ...command];
  }

  private async startServer(): Promise<Program> {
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
    if (!running?.child.kill("SIGKILL")) throw new Error(`The ${name} had ended by itself.\n${running?.output}`);
    await running.ended;
  }

  /** Runs the statement from another process, which keeps its connection open for that long. */
  private async holdSqlSession(sql: string, ms: number): Promise<void> {
    const command = [process.execPath, "-e", SQL_SESSION, databaseIn(this.data), sql];
    const session = await this.start(this.onDisk(command), /^done/);
    await sleep(ms);
    session.child.stdin.end();
    await session.ended;
  }

  private async runDataCommand(...args: string[]): Promise<void> {
    const command = [...HOTPATH, ...args, "--data", this.data, "--json"];
    const program = await this.start(this.onDisk(command), /"status": ?"ok"/);
    await program.ended;
  }

  /** Resolves once the command has printed `ready`, and fails if it ends first. */
  private async start(command: string[], ready: RegExp): Promise<Program> {
    const program = new Program(command, this.environment);
    this.started.push(program);
    await program.untilPrinted(ready);
    return program;
  }
}
