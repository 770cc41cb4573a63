// The figure on interleaving: a timeline of the work on four packets, and of the CPU's stalls between them.
import { type CSSProperties, Fragment, type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import styles from "./Interleaving.module.css";
import { PACKETS, schedule, STAGES, type Task } from "./interleavingModel";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";

const BURSTS = { "One by one": 1, "In pairs": 2, "A burst of four": 4 };
const LATENCIES = { "From memory": 3, "From the cache": 0 };

const PACKET_NAMES = Array.from({ length: PACKETS }, (_, packet) => `Packet ${packet + 1}`);
const ROW_NAMES = [...PACKET_NAMES, "CPU"];
const CPU_ROW = PACKETS;

function totalTicks(tasks: Task[]): number {
  const last = tasks.at(-1);
  return last ? last.start + 1 : 0;
}

/** The timeline always has room for the slowest choice, so that a quicker one looks quicker. */
const TIMELINE_TICKS = totalTicks(schedule(1, LATENCIES["From memory"]));

function statusAfter(stepsTaken: number, tasks: Task[], latency: number): string {
  const last = tasks[stepsTaken - 1];
  if (!last) return "Each step is one piece of work.";
  if (stepsTaken === tasks.length) {
    const ticks = totalTicks(tasks);
    return `The four packets took ${ticks} ticks: ${tasks.length} of work, and ${ticks - tasks.length} stalled.`;
  }
  const work = `packet ${last.packet + 1}: ${STAGES[last.stage]}.`;
  const stall = last.start - last.cpuFreeAt;
  if (stall === 0) return `With no wait, ${work}`;
  return `The CPU stalls for ${stall} of the fetch's ${latency} ticks. Then, ${work}`;
}

interface BlockProps {
  kind: "track" | "work" | "fetch" | "stall";
  row: number;
  from: number;
  ticks: number;
  children?: string | undefined;
}

/** A stretch of one row. CSS numbers rows and columns from 1, and the first column has the rows' names. */
function Block({ kind, row, from, ticks, children }: BlockProps): ReactNode {
  if (ticks === 0) return null;
  return (
    <i data-kind={kind} style={{ gridRow: row + 1, gridColumn: `${from + 2} / span ${ticks}` }}>
      {children}
    </i>
  );
}

/** A task and the fetch that it starts, in its packet's row, and the stall before it and the task again, in the CPU's. */
function TaskBlocks({ task, latency }: { task: Task; latency: number }): ReactNode {
  const { packet, stage, cpuFreeAt, start } = task;
  const isLastStage = stage === STAGES.length - 1;
  return (
    <>
      <Block kind="work" row={packet} from={start} ticks={1}>
        {STAGES[stage]?.charAt(0).toUpperCase()}
      </Block>
      {!isLastStage && <Block kind="fetch" row={packet} from={start + 1} ticks={latency} />}
      <Block kind="stall" row={CPU_ROW} from={cpuFreeAt} ticks={start - cpuFreeAt} />
      <Block kind="work" row={CPU_ROW} from={start} ticks={1}>
        {String(packet + 1)}
      </Block>
    </>
  );
}

export function Interleaving(): ReactNode {
  const [burst, setBurst] = useState(1);
  const [latency, setLatency] = useState(LATENCIES["From memory"]);
  const tasks = schedule(burst, latency);
  const [stepsTaken, setStepsTaken] = useState(tasks.length);
  const status = statusAfter(stepsTaken, tasks, latency);
  return (
    <figure className={shared.figure} aria-label="Four packets in time">
      <span className="eyebrow">Four packets, with time going to the right</span>
      <div className={shared.row}>
        <Presets label="Order of work" presets={BURSTS} chosen={burst} onChoose={setBurst} />
        <Presets label="Where the data is" presets={LATENCIES} chosen={latency} onChoose={setLatency} />
      </div>
      <div className={styles.timeline} style={{ "--ticks": TIMELINE_TICKS } as CSSProperties} aria-hidden>
        {ROW_NAMES.map((name, row) => (
          <Fragment key={name}>
            <b style={{ gridRow: row + 1 }}>{name}</b>
            <Block kind="track" row={row} from={0} ticks={TIMELINE_TICKS} />
          </Fragment>
        ))}
        {tasks.slice(0, stepsTaken).map((task, index) => (
          <TaskBlocks key={index} task={task} latency={latency} />
        ))}
      </div>
      <p className={styles.key}>
        <span>
          <i data-kind="work" /> Work: hash, look up, rewrite
        </span>
        <span>
          <i data-kind="fetch" /> Data on its way
        </span>
        <span>
          <i data-kind="stall" /> Stalled
        </span>
      </p>
      <Stepper stepsTaken={stepsTaken} stepCount={tasks.length} onChange={setStepsTaken} status={status} />
    </figure>
  );
}
