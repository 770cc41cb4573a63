import type { FastifyError, FastifyInstance, FastifyReply } from "fastify";
import { sourceTooLarge } from "../jobs/admission";
import { asFailure } from "../jobs/results";
import { Failure } from "../protocol/failure";
import type { Limits } from "../protocol/limits";
import type { Status } from "../protocol/results";

const RETRY_SECONDS = 5;
/** Code that fails to compile or run is a well-answered request, so every other status is a 200. */
const HTTP_STATUS: Partial<Record<Status, number>> = { rejected: 400, busy: 429, unavailable: 503 };

export function setStatus(reply: FastifyReply, status: Status): void {
  if (status === "busy") reply.header("Retry-After", RETRY_SECONDS);
  reply.code(HTTP_STATUS[status] ?? 200);
}

/** Every error leaves as `{status, message}`. */
export function answerErrors(app: FastifyInstance, limits: Limits): void {
  app.setErrorHandler((error: FastifyError | Failure, request, reply) => {
    const code = error instanceof Failure ? 500 : (error.statusCode ?? 500);
    if (code === 413) return reply.code(code).send(sourceTooLarge(limits).outcome);
    if (code < 500) {
      const advice = code === 415 ? ". Send JSON, with Content-Type: application/json." : "";
      return reply.code(code).send({ status: "rejected", message: `Bad request: ${error.message}${advice}` });
    }
    if (!(error instanceof Failure)) request.log.error(error);
    const { outcome } = asFailure(error);
    setStatus(reply, outcome.status);
    return reply.send(outcome);
  });
}
