import { createServer, type Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A name in Linux's abstract socket namespace: one process can hold it, and the kernel frees it when that dies. */
const NAME = "\0hotpath-measuring";
export const RETRY_MS = 50;

let holders = 0;
let held: Promise<Server | undefined> | undefined;

function claim(): Promise<Server | undefined> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy());
    server.on("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(undefined) : reject(error),
    );
    server.listen(NAME, () => resolve(server));
  });
}

/** Keeps other Hotpath processes on this machine from measuring meanwhile. Within one process, `Cores` decides. */
export async function withMachine<T>(signal: AbortSignal, onWait: () => void, work: () => Promise<T>): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    holders += 1;
    let server: Server | undefined;
    try {
      server = await (held ??= claim());
      if (server) return await work();
    } finally {
      holders -= 1;
      if (holders === 0 || !server) held = undefined;
      if (holders === 0) server?.close();
    }
    onWait();
    await sleep(RETRY_MS);
  }
}
