// Sends a job's state as server-sent events.
import type { ServerResponse } from "node:http";
import type { Queue } from "../jobs/queue";

const KEEP_ALIVE_MS = 15_000;
/** A comment, which clients ignore. It keeps a proxy from closing a quiet stream. */
const KEEP_ALIVE = ":\n\n";

/** Each event is the whole state, so a client that reads slowly skips some, and nothing piles up for it here. */
export function streamJob(queue: Queue, id: string, stream: ServerResponse): void {
  stream.writeHead(200, {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store",
    // Keeps nginx from holding the events back.
    "X-Accel-Buffering": "no",
  });
  let skipped = false;
  const send = (): void => {
    if (stream.writableEnded) return;
    const isLast = !queue.isUnfinished(id);
    skipped = stream.writableNeedDrain && !isLast;
    if (skipped) return;
    for (const part of ["data: ", ...(queue.jsonOf(id) ?? []), "\n\n"]) stream.write(part);
    if (isLast) stream.end();
  };
  if (!queue.isUnfinished(id)) return send();

  const keepAlive = setInterval(() => {
    if (!stream.writableEnded) stream.write(KEEP_ALIVE);
  }, KEEP_ALIVE_MS);
  const unwatch = queue.watch(id, send);
  stream.on("drain", () => {
    if (skipped) send();
  });
  stream.on("close", () => {
    clearInterval(keepAlive);
    unwatch();
  });
}
