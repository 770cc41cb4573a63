// The worker that the learner has picked to measure on. It is one choice for every experiment.
import { isString, useStored } from "../storage/stored";

/** The worker's name, or undefined for any worker, and a function that sets it. */
export function usePickedMachine(): [string | undefined, (name: string | undefined) => void] {
  return useStored("machine", isString);
}
