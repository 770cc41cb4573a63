// Turns whatever a route throws into an answer that says what happened and what to do next.
import type { FastifyError, FastifyInstance, FastifyReply } from "fastify";
import { DatabaseError, type DatabaseFault } from "../course/database/errors";
import { Refusal } from "../course/refusal";
import { asFailure } from "../jobs/results";
import { Failure } from "../protocol/failure";
import { formatBytes, type Limits } from "../protocol/limits";
import type { Outcome, Status } from "../protocol/results";

const RETRY_SECONDS = 5;
/** Code that fails to compile or run is a well-answered request, so every other status is a 200. */
const HTTP_STATUS: Partial<Record<Status, number>> = { rejected: 400, busy: 429, unavailable: 503 };

const DATABASE_FAULTS: Record<DatabaseFault, string> = {
  locked: "The server's database is busy, so that was not stored. Try again in a moment.",
  "disk-full": "The server's disk is full, so that was not stored. Ask its operator to make room, then try again.",
  damaged: "The server's database is damaged, so nothing was stored. Ask its operator to restore a backup.",
  replaced: "The server's database was removed or replaced, so that was not stored. Ask its operator to restart it.",
  unwritable: "The server cannot use its disk, so that was not stored. Ask its operator to check it, then try again.",
};

function refuseForDatabase(reply: FastifyReply, { fault }: DatabaseError): FastifyReply {
  const outcome: Outcome = { status: "unavailable", message: DATABASE_FAULTS[fault] };
  if (fault === "disk-full") outcome.cause = "disk-full";
  if (fault === "locked") reply.header("Retry-After", RETRY_SECONDS);
  setStatus(reply, outcome.status);
  return reply.send(outcome);
}

export function setStatus(reply: FastifyReply, status: Status): void {
  if (status === "busy") reply.header("Retry-After", RETRY_SECONDS);
  reply.code(HTTP_STATUS[status] ?? 200);
}

/** Every error leaves as `{status, message}`. */
export function answerErrors(app: FastifyInstance, limits: Limits): void {
  const [source, data] = [limits.sourceBytes, limits.dataBytes].map((bytes) => formatBytes(bytes));
  const tooLarge = `The request is too large. The limits are ${source} of source and ${data} of data.`;
  app.setErrorHandler((error: FastifyError | Failure | Refusal | DatabaseError, request, reply) => {
    if (error instanceof DatabaseError) {
      if (error.fault === "locked") request.log.warn(error.message);
      else request.log.error(error);
      // If it was the session that could not be saved, sending this answer would try again, and fail in the same way.
      Object.assign(request, { session: null });
      return refuseForDatabase(reply, error);
    }
    const code = error instanceof Failure ? 500 : (error.statusCode ?? 500);
    const refuse = (message: string): unknown =>
      reply.code(code).send({ status: code === 429 ? "busy" : "rejected", message });
    if (error instanceof Refusal) {
      if (error.retrySeconds) reply.header("Retry-After", error.retrySeconds);
      return refuse(error.message);
    }
    if (code === 413) return refuse(request.routeOptions.config.tooLarge ?? tooLarge);
    if ("code" in error && error.code?.startsWith("FST_CSRF")) {
      return refuse("The request's X-CSRF-Token is missing, or is another session's. Reload the page.");
    }
    if (code < 500) {
      const advice = code === 415 ? ". Send JSON, with Content-Type: application/json." : "";
      return refuse(`Bad request: ${error.message}${advice}`);
    }
    if (!(error instanceof Failure)) request.log.error(error);
    const { outcome } = asFailure(error);
    setStatus(reply, outcome.status);
    return reply.send(outcome);
  });
}
