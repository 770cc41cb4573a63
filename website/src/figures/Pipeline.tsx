import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { type Cycle, type Instruction, runPipeline, STAGES } from "./pipelineModel";
import styles from "./Pipeline.module.css";
import { PROGRAMS } from "./pipelinePrograms";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";

/** The same for every program, so that a longer one looks longer. */
const COLUMNS = 10;

function describe({ hazard, slots }: Cycle, program: Instruction[]): string {
  const text = `“${program[hazard?.instruction ?? 0]?.text}”`;
  if (hazard?.kind === "data") return `A data hazard: ${text} stalls, as its input has not been loaded yet.`;
  if (hazard?.kind === "structural") return `A structural hazard: ${text} stalls, as the execution unit is busy.`;
  if (hazard) return `A control hazard: ${text} is taken, so the two behind it are thrown away.`;
  const count = slots.filter(Boolean).length;
  return count === 1 ? "One instruction is in the pipeline." : `There are ${count} instructions in the pipeline.`;
}

export function Pipeline(): ReactNode {
  const [program, setProgram] = useState<Instruction[]>(PROGRAMS["No hazard"]);
  const [done, setDone] = useState(0);
  const cycles = runPipeline(program);
  const last = cycles[done - 1];
  const columns = Array.from({ length: COLUMNS }, (_, at) => at);
  const cell = (instruction: number, at: number): ReactNode => {
    const cycle = at < done ? cycles[at] : undefined;
    const slot = cycle?.slots[instruction];
    const state = slot && (cycle.flushed.includes(instruction) ? "flushed" : slot.stalled ? "stalled" : "working");
    const stage = STAGES[slot?.stage ?? 0];
    return (
      <td key={at} data-state={state} data-now={at === done - 1} aria-label={state && `${stage}, ${state}`}>
        {state && { flushed: "✗", stalled: "…", working: stage?.[0] }[state]}
      </td>
    );
  };
  const useful = program.filter(({ wrongPath }) => !wrongPath).length;
  return (
    <figure className={shared.figure} aria-label="A five-stage pipeline">
      <span className="eyebrow">A five-stage pipeline</span>
      <div className={shared.row}>
        <Presets<Instruction[]>
          label="Programs"
          presets={PROGRAMS}
          chosen={program}
          onChoose={(chosen) => {
            setProgram(chosen);
            setDone(0);
          }}
        />
      </div>
      <table className={styles.grid}>
        <thead>
          <tr>
            <th scope="col">Cycle</th>
            {columns.map((at) => (
              <th key={at} scope="col" data-now={at === done - 1}>
                {at + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {program.map(({ text }, instruction) => (
            <tr key={text}>
              <th scope="row">{text}</th>
              {columns.map((at) => cell(instruction, at))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className={styles.key}>
        {[...STAGES.map((stage) => [stage[0], stage]), ["…", "Stalled"], ["✗", "Thrown away"]].map(([mark, name]) => (
          <span key={mark}>
            <b>{mark}</b> {name}
          </span>
        ))}
      </p>
      <Stepper done={done} steps={cycles.length} onChange={setDone}>
        {!last
          ? "Each step is one cycle."
          : done === cycles.length
            ? `${useful} instructions took ${done} cycles. With no hazard, they would take ${useful + STAGES.length - 1}.`
            : `Cycle ${done}. ${describe(last, program)}`}
      </Stepper>
    </figure>
  );
}
