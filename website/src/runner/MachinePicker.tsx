// The menu of the workers that can measure. It appears only when there is a choice to make or to undo.
import type { RunnerInfo } from "@runner/protocol/jobs";
import { describeMachine } from "@runner/protocol/wording/machines";
import type { ReactNode } from "react";
import { usePickedMachine } from "./usePickedMachine";

export function MachinePicker({ runner }: { runner: RunnerInfo | undefined }): ReactNode {
  const [picked, pick] = usePickedMachine();
  const machines = new Map(runner?.machines?.map((machine) => [machine.name, machine]));
  if (machines.size < 2 && picked === undefined) return null;
  return (
    <select
      className="control"
      style={{ width: "8.5rem" }}
      aria-label="Machine"
      value={picked ?? ""}
      onChange={({ target }) => pick(target.value || undefined)}
    >
      <option value="">Any machine</option>
      {[...machines].map(([name, machine]) => (
        <option key={name} value={name}>
          {describeMachine(machine)}
        </option>
      ))}
      {picked !== undefined && !machines.has(picked) && <option value={picked}>{picked} (not connected)</option>}
    </select>
  );
}
