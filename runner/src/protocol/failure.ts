import type { Cause, Diagnostic, Outcome, Status } from "./results";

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
    const { cause } = this.evidence;
    return { status: this.status, message: this.message, ...(cause && { cause }) };
  }
}

export function cancelled(): Failure {
  return new Failure("cancelled", "The job was cancelled.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
