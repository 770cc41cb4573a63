import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { SnippetRequest } from "../../runner/src/protocol/jobs";
import type { BuildOutcome } from "../../runner/src/protocol/results";
import { root } from "../steps";

export interface Server {
  address: string;
  /** Waits for the result, and throws unless it is `ok`. */
  post(kind: "bench" | "asm", request: SnippetRequest): Promise<void>;
  /** A line of its /proc status, such as `VmRSS`. */
  megabytes(field: string): number;
}

/** Runs `hotpath serve` as a learner does, for the length of `use`. */
export async function withServer<T>(use: (server: Server) => Promise<T>, options: string[] = []): Promise<T> {
  const child = spawn(process.execPath, [join(root, "bin", "hotpath.mjs"), "serve", "--port", "0", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  try {
    let address: string | undefined;
    for await (const line of createInterface(child.stdout)) if ((address = /http:\S+/.exec(line)?.[0])) break;
    if (!address) throw new Error("The server did not start.");
    return await use({
      address,
      post: async (kind, request) => {
        const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
        const { status, message } = (await (await fetch(`${address}api/v1/${kind}`, sent)).json()) as BuildOutcome;
        if (status !== "ok") throw new Error(`A job ended with ${status}. ${message}`);
      },
      megabytes: (field) => {
        const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
        return (Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(status)?.[1]) * 1024) / 1e6;
      },
    });
  } finally {
    child.kill();
    await closed;
  }
}
