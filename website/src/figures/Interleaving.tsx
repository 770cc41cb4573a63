import { type CSSProperties, Fragment, type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import styles from "./Interleaving.module.css";
import { PACKETS, type Piece, schedule, STAGES } from "./interleavingModel";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";

const BURSTS = { "One by one": 1, "In pairs": 2, "A burst of four": 4 };
const LATENCIES = { "From memory": 3, "From the cache": 0 };

const endOf = (pieces: Piece[]): number => (pieces.at(-1)?.start ?? -1) + 1;
/** The same for every choice, so that a quicker one looks quicker. */
const TICKS = endOf(schedule(1, LATENCIES["From memory"]));

function describe({ packet, stage, free, start }: Piece, latency: number): string {
  const wait =
    start > free ? `The CPU stalls for ${start - free} of the fetch's ${latency} ticks. Then, ` : "With no wait, ";
  return `${wait}packet ${packet + 1}: ${STAGES[stage]}.`;
}

function Block({
  kind,
  row,
  from,
  ticks,
  children,
}: {
  kind: string;
  row: number;
  from: number;
  ticks: number;
  children?: string | undefined;
}): ReactNode {
  return (
    ticks > 0 && (
      <i data-kind={kind} style={{ gridRow: row + 1, gridColumn: `${from + 2} / span ${ticks}` }}>
        {children}
      </i>
    )
  );
}

export function Interleaving(): ReactNode {
  const [burst, setBurst] = useState(1);
  const [latency, setLatency] = useState(LATENCIES["From memory"]);
  const pieces = schedule(burst, latency);
  const [done, setDone] = useState(pieces.length);
  const last = pieces[done - 1];
  const rows = [...Array.from({ length: PACKETS }, (_, packet) => `Packet ${packet + 1}`), "CPU"];
  return (
    <figure className={shared.figure} aria-label="Four packets in time">
      <span className="eyebrow">Four packets, with time going to the right</span>
      <div className={shared.row}>
        <Presets label="Order of work" presets={BURSTS} chosen={burst} onChoose={setBurst} />
        <Presets label="Where the data is" presets={LATENCIES} chosen={latency} onChoose={setLatency} />
      </div>
      <div className={styles.timeline} style={{ "--ticks": TICKS } as CSSProperties} aria-hidden>
        {rows.map((name, row) => (
          <Fragment key={name}>
            <b style={{ gridRow: row + 1 }}>{name}</b>
            <Block kind="track" row={row} from={0} ticks={TICKS} />
          </Fragment>
        ))}
        {pieces.slice(0, done).map(({ packet, stage, free, start }, at) => (
          <Fragment key={at}>
            <Block kind="work" row={packet} from={start} ticks={1}>
              {STAGES[stage]?.[0]?.toUpperCase()}
            </Block>
            <Block kind="fetch" row={packet} from={start + 1} ticks={stage < STAGES.length - 1 ? latency : 0} />
            <Block kind="stall" row={PACKETS} from={free} ticks={start - free} />
            <Block kind="work" row={PACKETS} from={start} ticks={1}>
              {String(packet + 1)}
            </Block>
          </Fragment>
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
      <Stepper done={done} steps={pieces.length} onChange={setDone}>
        {!last
          ? "Each step is one piece of work."
          : done === pieces.length
            ? `The four packets took ${endOf(pieces)} ticks: ${pieces.length} of work, and ${endOf(pieces) - pieces.length} stalled.`
            : describe(last, latency)}
      </Stepper>
    </figure>
  );
}
