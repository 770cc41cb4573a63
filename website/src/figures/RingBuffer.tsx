import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import styles from "./RingBuffer.module.css";
import { consume, CONSUMER_STEPS, EMPTY, produce, producerSteps, type Ring, SLOTS } from "./ringModel";

const ORDERS = { "Write, then publish": false, "Publish, then write": true };
const RECEIVED_SHOWN = 12;

function around(slot: number, radius: number): { x: number; y: number } {
  const angle = (2 * Math.PI * slot) / SLOTS;
  return { x: Math.round(radius * Math.sin(angle)), y: Math.round(-radius * Math.cos(angle)) };
}

function Dial({ slots, written, read }: Ring): ReactNode {
  const hand = (index: number, kind: string, length: number): ReactNode => {
    const { x, y } = around(index, length);
    return <line data-hand={kind} x2={x} y2={y} />;
  };
  return (
    <svg
      className={styles.dial}
      viewBox="-115 -115 230 230"
      role="img"
      aria-label={`${written - read} of ${SLOTS} slots are in use`}
    >
      {slots.map((item, slot) => {
        const { x, y } = around(slot, 72);
        const used = (slot - (read % SLOTS) + SLOTS) % SLOTS < written - read;
        return (
          <g key={slot} data-used={used}>
            <circle cx={x} cy={y} r={21} />
            <text x={x} y={y}>
              {item ?? (used ? "?" : "")}
            </text>
            <text {...around(slot, 105)} className={styles.number}>
              {slot}
            </text>
          </g>
        );
      })}
      {hand(written, "written", 46)}
      {hand(read, "read", 34)}
    </svg>
  );
}

interface SideProps {
  name: string;
  index: "written" | "read";
  value: number;
  steps: readonly string[];
  next: number;
  onStep: () => void;
}

function Side({ name, index, value, steps, next, onStep }: SideProps): ReactNode {
  return (
    <div className={styles.side} data-hand={index}>
      <code>
        {index} = {value}
      </code>
      <ol>
        {steps.map((step, at) => (
          <li key={step} aria-current={at === next}>
            {step}
          </li>
        ))}
      </ol>
      <button type="button" className="control primary" data-repeatable onClick={onStep}>
        Step the {name}
      </button>
    </div>
  );
}

export function RingBuffer(): ReactNode {
  const [broken, setBroken] = useState(false);
  const [ring, setRing] = useState(EMPTY);
  const received = ring.received.map((item, at) => (item === at + 1 ? String(item) : `${item ?? "?"}✗`));
  return (
    <figure className={shared.figure} aria-label="A ring buffer">
      <span className="eyebrow">A ring of {SLOTS} slots</span>
      <div className={styles.ring}>
        <Side
          name="producer"
          index="written"
          value={ring.written}
          steps={producerSteps(broken)}
          next={ring.producer}
          onStep={() => setRing(produce(ring, broken))}
        />
        <Dial {...ring} />
        <Side
          name="consumer"
          index="read"
          value={ring.read}
          steps={CONSUMER_STEPS}
          next={ring.consumer}
          onStep={() => setRing(consume(ring))}
        />
      </div>
      <div className={shared.row}>
        <Presets
          label="The producer's order"
          presets={ORDERS}
          chosen={broken}
          onChoose={(chosen) => {
            setBroken(chosen);
            setRing(EMPTY);
          }}
        />
        <button type="button" className="control" onClick={() => setRing(EMPTY)}>
          Rewind
        </button>
      </div>
      <p role="status" className={shared.status}>
        {ring.said}{" "}
        {received.length > 0 &&
          `Received: ${received.length > RECEIVED_SHOWN ? "… " : ""}${received.slice(-RECEIVED_SHOWN).join(", ")}.`}
      </p>
    </figure>
  );
}
