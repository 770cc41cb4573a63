import type { Machine } from "@runner/protocol/results";
import { useMachine } from "./MachinePicker";
import { useRunnerInfo } from "./useRunnerInfo";

/** The worker to list CPU-dependent code on: the one that gave the times on show, or else the one that is picked. */
export function useListingMachine(timedOn: Machine | undefined): string | undefined {
  const [picked] = useMachine();
  const runner = useRunnerInfo();
  const name = timedOn?.name ?? picked;
  const hasLeft = runner?.machines?.every((machine) => machine.name !== name) ?? false;
  return hasLeft ? undefined : name;
}
