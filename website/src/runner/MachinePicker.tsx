import type { RunnerInfo } from "@runner/protocol/jobs";
import { describeMachine } from "@runner/protocol/wording/machines";
import type { ReactNode } from "react";
import { useStored } from "../storage/stored";

const isName = (value: unknown): value is string => typeof value === "string";

/** The worker that the learner wants to measure on, in every experiment. */
export function useMachine(): [string | undefined, (name: string | undefined) => void] {
  return useStored("machine", isName);
}

export function MachinePicker({ runner }: { runner: RunnerInfo | undefined }): ReactNode {
  const [chosen, choose] = useMachine();
  const machines = new Map(runner?.machines?.map((machine) => [machine.name, machine]));
  if (machines.size < 2 && chosen === undefined) return null;
  return (
    <select
      className="control"
      style={{ width: "8.5rem" }}
      aria-label="Machine"
      value={chosen ?? ""}
      onChange={({ target }) => choose(target.value || undefined)}
    >
      <option value="">Any machine</option>
      {[...machines].map(([name, machine]) => (
        <option key={name} value={name}>
          {describeMachine(machine)}
        </option>
      ))}
      {chosen !== undefined && !machines.has(chosen) && <option value={chosen}>{chosen} (not connected)</option>}
    </select>
  );
}
