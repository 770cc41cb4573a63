// The sentences that explain the limits of a tail: the clock, and the noise floor.
import { formatTime } from "./numbers";

export function clockSentence(clockNs: number): string {
  return `Reading the clock costs ${formatTime(clockNs)}, which is a part of every latency shown.`;
}

export function tooShortSentence(names: readonly string[]): string {
  return (
    `${names.join(", ")}: one operation is too short to time alone, as it takes less time than reading the clock. ` +
    "Its rare slow operations still show. For the usual ones, trust the mean, or do more work in each operation."
  );
}

export const NOISE_FLOOR_TEXT =
  "The noise floor is what this machine's own pauses would make of work that always takes the median time. " +
  "A percentile near its floor says more about the machine than about the code.";
