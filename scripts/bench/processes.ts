// Starts the programs that a benchmark needs, waits until they are ready, and stops them again.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../steps";

export const HOTPATH_SCRIPT = join(root, "bin", "hotpath.mjs");
/** The start of a command line that runs `hotpath`. */
export const HOTPATH = [process.execPath, HOTPATH_SCRIPT];

const OUTPUT_KEPT = 4000;

export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves when the program has ended, for whatever reason. */
  readonly ended: Promise<unknown>;
  /** The end of what it has printed, on standard output and standard error together. */
  output = "";

  constructor(
    private readonly command: string[],
    environment: NodeJS.ProcessEnv = {},
  ) {
    const [program = "", ...args] = command;
    this.child = spawn(program, args, { cwd: root, env: { ...process.env, ...environment } });
    this.ended = once(this.child, "close").catch((error: unknown) => this.addOutput(String(error)));
    this.child.stdout.on("data", (chunk: Buffer) => this.addOutput(chunk.toString()));
    this.child.stderr.on("data", (chunk: Buffer) => this.addOutput(chunk.toString()));
  }

  /** Resolves once the program has printed something that matches, and fails if it ends first. */
  untilPrinted(pattern: RegExp): Promise<RegExpExecArray> {
    return new Promise((resolve, reject) => {
      const look = (): void => {
        const match = pattern.exec(this.output);
        if (match) resolve(match);
      };
      look();
      this.child.stdout.on("data", look);
      this.child.stderr.on("data", look);
      void this.ended.then(() => reject(new Error(`${this.command.join(" ")} failed.\n${this.output}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.child.kill(signal);
    await this.ended;
  }

  private addOutput(text: string): void {
    this.output = this.output.slice(-OUTPUT_KEPT) + text;
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Calls `use` with a new folder, which is removed afterwards. */
export async function withTemporaryFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "hotpath-bench-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Runs Valkey on loopback for the length of `use`, with its password in `folder`. `use` gets the environment with
 * which a server or a worker joins it.
 */
export async function withQueue<T>(folder: string, use: (environment: NodeJS.ProcessEnv) => Promise<T>): Promise<T> {
  const port = await freePort();
  const environment = {
    HOTPATH_QUEUE: `redis://127.0.0.1:${port}`,
    HOTPATH_QUEUE_PASSWORD_FILE: join(folder, "queue-password"),
  };
  const queue = new Program([...HOTPATH, "queue", "--port", String(port)], environment);
  try {
    await queue.untilPrinted(/Ready to accept/);
    return await use(environment);
  } finally {
    await queue.stop();
  }
}
