// Tells apart the failures that measuring can carry on from.
import { Failure } from "../protocol/failure";
import type { Exit } from "../sandbox/report";

/** A crash that also says how the process ended, if that is known. */
export class ProcessCrash extends Failure {
  constructor(
    { status, message, evidence }: Failure,
    readonly exit: Exit | undefined,
  ) {
    super(status, message, evidence);
  }
}

/** Whether an error in a further run, such as for a profile, may become a note beside the times. */
export function canBecomeNote(error: unknown): error is Failure {
  return error instanceof Failure && error.status !== "cancelled";
}
