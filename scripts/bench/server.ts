// Runs `hotpath serve` for a benchmark, and sends it jobs.
import { readFileSync } from "node:fs";
import type { SnippetRequest } from "../../runner/src/protocol/jobs";
import type { BuildOutcome } from "../../runner/src/protocol/results";
import { HOTPATH, Program } from "./processes";

export interface Server {
  address: string;
  /** Waits for the result, and throws unless it is `ok`. */
  post(kind: "bench" | "asm", request: SnippetRequest): Promise<void>;
  /** Its resident memory: `VmRSS` is the present size, and `VmHWM` the largest so far. */
  megabytes(field: "VmRSS" | "VmHWM"): number;
}

export function postJson(url: string, body: object, headers: Record<string, string> = {}): Promise<Response> {
  return fetch(url, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

async function runJob(url: string, request: SnippetRequest): Promise<void> {
  const response = await postJson(url, request);
  const { status, message } = (await response.json()) as BuildOutcome;
  if (status !== "ok") throw new Error(`A job ended with ${status}. ${message}`);
}

function megabytesOf({ child }: Program, field: string): number {
  const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
  const kibibytes = Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(status)?.[1]);
  return (kibibytes * 1024) / 1e6;
}

/** Runs `hotpath serve` as a learner does, for the length of `use`. */
export async function withServer<T>(
  use: (server: Server) => Promise<T>,
  options: string[] = [],
  environment: NodeJS.ProcessEnv = {},
): Promise<T> {
  const server = new Program([...HOTPATH, "serve", "--port", "0", ...options], environment);
  server.child.stderr.pipe(process.stderr);
  try {
    const [, address = ""] = await server.untilPrinted(/Hotpath is at (\S+)/);
    return await use({
      address,
      post: (kind, request) => runJob(`${address}api/v1/${kind}`, request),
      megabytes: (field) => megabytesOf(server, field),
    });
  } finally {
    await server.stop();
  }
}
