// The figure of a five-stage pipeline: a table with a row for each instruction and a column for each cycle.
import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import styles from "./Pipeline.module.css";
import { type Cycle, type Instruction, runPipeline, STAGES } from "./pipelineModel";
import { PROGRAMS } from "./pipelinePrograms";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";

/** Every program gets ten columns, so that a longer one looks longer. */
const COLUMNS = Array.from({ length: 10 }, (_, column) => column);

const STALLED = { symbol: "…", meaning: "Stalled" };
const FLUSHED = { symbol: "✗", meaning: "Thrown away" };
const LEGEND = [...STAGES.map((stage) => ({ symbol: stage.charAt(0), meaning: stage })), STALLED, FLUSHED];

function describeCycle({ hazard, slots }: Cycle, program: Instruction[]): string {
  if (!hazard) {
    const count = slots.filter(Boolean).length;
    return count === 1 ? "One instruction is in the pipeline." : `There are ${count} instructions in the pipeline.`;
  }
  const text = `“${program[hazard.instruction]?.text}”`;
  switch (hazard.kind) {
    case "data":
      return `A data hazard: ${text} stalls, as its input has not been loaded yet.`;
    case "structural":
      return `A structural hazard: ${text} stalls, as the execution unit is busy.`;
    case "control":
      return `A control hazard: ${text} is taken, so the two behind it are thrown away.`;
  }
}

function statusAfter(stepsTaken: number, cycles: Cycle[], program: Instruction[]): string {
  const last = cycles[stepsTaken - 1];
  if (!last) return "Each step is one cycle.";
  if (stepsTaken < cycles.length) return `Cycle ${stepsTaken}. ${describeCycle(last, program)}`;
  const completed = program.filter(({ wrongPath }) => !wrongPath).length;
  const idealCycles = completed + STAGES.length - 1;
  return `${completed} instructions took ${cycles.length} cycles. With no hazard, they would take ${idealCycles}.`;
}

interface CellProps {
  /** Undefined for a cycle that has not been reached. */
  cycle: Cycle | undefined;
  instruction: number;
  isCurrent: boolean;
}

function Cell({ cycle, instruction, isCurrent }: CellProps): ReactNode {
  const slot = cycle?.slots[instruction];
  if (!slot) return <td data-now={isCurrent} />;
  const stage = STAGES[slot.stage];
  let state: "working" | "stalled" | "flushed" = "working";
  if (cycle.flushed.includes(instruction)) state = "flushed";
  else if (slot.stalled) state = "stalled";
  const symbols = { working: stage?.charAt(0), stalled: STALLED.symbol, flushed: FLUSHED.symbol };
  return (
    <td data-state={state} data-now={isCurrent} aria-label={`${stage}, ${state}`}>
      {symbols[state]}
    </td>
  );
}

export function Pipeline(): ReactNode {
  const [program, setProgram] = useState<Instruction[]>(PROGRAMS["No hazard"]);
  const [stepsTaken, setStepsTaken] = useState(0);
  const cycles = runPipeline(program);
  const soFar = cycles.slice(0, stepsTaken);
  const currentColumn = stepsTaken - 1;
  const status = statusAfter(stepsTaken, cycles, program);
  const restartWith = (chosen: Instruction[]): void => {
    setProgram(chosen);
    setStepsTaken(0);
  };
  return (
    <figure className={shared.figure} aria-label="A five-stage pipeline">
      <span className="eyebrow">A five-stage pipeline</span>
      <div className={shared.row}>
        <Presets<Instruction[]> label="Programs" presets={PROGRAMS} chosen={program} onChoose={restartWith} />
      </div>
      <table className={styles.grid}>
        <thead>
          <tr>
            <th scope="col">Cycle</th>
            {COLUMNS.map((column) => (
              <th key={column} scope="col" data-now={column === currentColumn}>
                {column + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {program.map(({ text }, instruction) => (
            <tr key={text}>
              <th scope="row">{text}</th>
              {COLUMNS.map((column) => (
                <Cell
                  key={column}
                  cycle={soFar[column]}
                  instruction={instruction}
                  isCurrent={column === currentColumn}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className={styles.key}>
        {LEGEND.map(({ symbol, meaning }) => (
          <span key={symbol}>
            <b>{symbol}</b> {meaning}
          </span>
        ))}
      </p>
      <Stepper stepsTaken={stepsTaken} stepCount={cycles.length} onChange={setStepsTaken} status={status} />
    </figure>
  );
}
