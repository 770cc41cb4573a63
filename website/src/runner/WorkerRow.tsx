// One worker in the status page's table: what it is doing, and what its machine has.
import type { RunnerStatus } from "@runner/protocol/workers";
import type { ReactNode } from "react";

type WorkerStatus = RunnerStatus["workers"][number];

/** Of a CPU's hundreds of features, those that lessons need. */
const FEATURES_LISTED = ["avx2", "avx512f"];

function stateOf({ problem, draining, running }: WorkerStatus): { tone: string; text: string } {
  if (problem) return { tone: "bad", text: "Cannot run code" };
  if (draining) return { tone: "open", text: "Draining" };
  if (running.measurements > 0) return { tone: "good", text: "Measuring" };
  if (running.listings > 0) return { tone: "good", text: "Compiling" };
  return { tone: "good", text: "Idle" };
}

function describeCores({ slots, measuringCores }: WorkerStatus): string {
  if (slots.measurements === 0) return "Does listings only";
  const noun = measuringCores.length > 1 ? "cores" : "core";
  return `Measures on ${noun} ${measuringCores.join(", ")}`;
}

export function WorkerRow({ worker }: { worker: WorkerStatus }): ReactNode {
  const state = stateOf(worker);
  const features = FEATURES_LISTED.filter((feature) => worker.features.includes(feature));
  const capabilities = [...features, ...worker.toolchains, ...worker.libraries];
  return (
    <tr>
      <th scope="row">{worker.name}</th>
      <td>
        <span className="mark" data-tone={state.tone}>
          {state.text}
        </span>
        <small>{worker.problem}</small>
      </td>
      <td>
        {worker.machine.cpu}, {worker.machine.virtual ? "virtual" : "physical"}
        <small>{describeCores(worker)}</small>
        <small>Has {capabilities.join(", ")}</small>
      </td>
    </tr>
  );
}
