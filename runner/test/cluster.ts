import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real Valkey and real workers, started as an operator starts them. */
export class Cluster {
  folder = mkdtempSync(join(tmpdir(), "hotpath-test-"));
  started = [];
  env = { HOTPATH_QUEUE_PASSWORD_FILE: join(this.folder, "password") };

  /** Settles when the command has printed `ready`, or has ended. */
  async start(args, ready, env = {}, root = ".") {
    const options = { env: { ...process.env, ...this.env, ...env }, stdio: ["ignore", "pipe", "pipe"], detached: true };
    const child = spawn(process.execPath, [join(root, "bin/hotpath.mjs"), ...args], options);
    const ended = once(child, "close").then(([code]) => code);
    const running = {
      ended,
      printed: "",
      signal: (name) => child.kill(name),
      /** With its children, as when the power goes. */
      kill() {
        try {
          process.kill(-child.pid, "SIGKILL");
        } catch {
          // It has ended already.
        }
        return ended;
      },
    };
    this.started.push(running);
    const heard = new Promise((resolve) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (chunk) => ready.test((running.printed += chunk)) && resolve());
    });
    await Promise.race([heard, ended]);
    return running;
  }

  async valkey(...options) {
    this.port ??= await freePort();
    this.env.HOTPATH_QUEUE = `redis://127.0.0.1:${this.port}`;
    return this.start(["queue", "--port", this.port, ...options], /Ready to accept/);
  }

  worker(name, options = [], env = {}) {
    return this.start(["worker", "--name", name, ...options], /"ready"|cannot run code/, env);
  }

  /** It comes back at the same address, with the same data. */
  async server(options = [], env = {}) {
    this.serverPort ??= await freePort();
    const args = ["serve", "--port", this.serverPort, "--data", join(this.folder, "data"), ...options];
    const server = await this.start(args, /Hotpath is at/, { HOTPATH_LOG: "info", ...env });
    return Object.assign(server, { origin: `http://127.0.0.1:${this.serverPort}/` });
  }

  async close() {
    await Promise.all(this.started.map((each) => each.kill()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
