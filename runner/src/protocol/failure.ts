// The error with which any part of the runner ends a job.
import type { Cause, Diagnostic, Outcome, Status } from "./results";

/** What goes into the result besides the status and the message. */
interface Evidence {
  cause?: Cause | undefined;
  diagnostics?: Diagnostic[];
  output?: string;
}

/** Ends a job with a status other than `ok`. The message is for the learner: the cause, and what to try. */
export class Failure extends Error {
  constructor(
    readonly status: Exclude<Status, "ok">,
    message: string,
    readonly evidence: Evidence = {},
  ) {
    super(message);
  }

  get outcome(): Outcome {
    const outcome: Outcome = { status: this.status, message: this.message };
    if (this.evidence.cause) outcome.cause = this.evidence.cause;
    return outcome;
  }
}

export function cancelled(): Failure {
  return new Failure("cancelled", "The job was cancelled.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
