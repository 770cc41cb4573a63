// The failure of a listing that is over the limit on results.
import { Failure } from "../protocol/failure";
import { formatBytes } from "../protocol/limits";

export function listingTooLarge(limitBytes: number): Failure {
  const advice = "List less code or fewer builds, or leave out the library's functions.";
  return new Failure("output-limit", `The listing is over the limit of ${formatBytes(limitBytes)}. ${advice}`);
}
