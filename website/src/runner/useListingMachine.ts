// Chooses the worker that lists code which depends on the CPU, so that the listing matches the times on screen.
import type { Machine } from "@runner/protocol/results";
import { usePickedMachine } from "./usePickedMachine";
import { useRunnerInfo } from "./useRunnerInfo";

/** The name of the worker that did the timing, or else of the one that is picked. Undefined if that worker has left. */
export function useListingMachine(timedOn: Machine | undefined): string | undefined {
  const [picked] = usePickedMachine();
  const runner = useRunnerInfo();
  const name = timedOn?.name ?? picked;
  const hasLeft = runner?.machines?.every((machine) => machine.name !== name) ?? false;
  return hasLeft ? undefined : name;
}
