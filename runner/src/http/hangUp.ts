// Lets a route stop its work when the client goes away.
import type { FastifyReply } from "fastify";

/** Aborts when the response closes. If that is before the answer has been sent, the client has hung up. */
export function hangUpSignal(reply: FastifyReply): AbortSignal {
  const controller = new AbortController();
  reply.raw.on("close", () => controller.abort());
  return controller.signal;
}
