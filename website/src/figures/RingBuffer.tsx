// The figure of a ring buffer, whose producer and consumer the learner steps in any order.
import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import styles from "./RingBuffer.module.css";
import { RingDial } from "./RingDial";
import { consume, CONSUMER_STEPS, EMPTY, produce, producerSteps, type Ring, SLOTS } from "./ringModel";

const ORDERS = { "Write, then publish": false, "Publish, then write": true };
const MOST_RECEIVED_SHOWN = 12;

/** The latest items that the consumer has got, with a cross on each that is not the item it should have got. */
function describeReceived({ received }: Ring): string {
  const items = received.map((item, index) => (item === index + 1 ? String(item) : `${item ?? "?"}✗`));
  const ellipsis = items.length > MOST_RECEIVED_SHOWN ? "… " : "";
  return `Received: ${ellipsis}${items.slice(-MOST_RECEIVED_SHOWN).join(", ")}.`;
}

interface SideProps {
  name: string;
  /** The counter that this side advances, and its value. */
  counter: "written" | "read";
  value: number;
  steps: readonly string[];
  nextStep: number;
  onStep: () => void;
}

function Side({ name, counter, value, steps, nextStep, onStep }: SideProps): ReactNode {
  return (
    <div className={styles.side} data-hand={counter}>
      <code>
        {counter} = {value}
      </code>
      <ol>
        {steps.map((step, index) => (
          <li key={step} aria-current={index === nextStep}>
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
  const [publishesFirst, setPublishesFirst] = useState(false);
  const [ring, setRing] = useState(EMPTY);
  const restartWith = (chosen: boolean): void => {
    setPublishesFirst(chosen);
    setRing(EMPTY);
  };
  return (
    <figure className={shared.figure} aria-label="A ring buffer">
      <span className="eyebrow">A ring of {SLOTS} slots</span>
      <div className={styles.ring}>
        <Side
          name="producer"
          counter="written"
          value={ring.written}
          steps={producerSteps(publishesFirst)}
          nextStep={ring.producerStep}
          onStep={() => setRing(produce(ring, publishesFirst))}
        />
        <RingDial ring={ring} />
        <Side
          name="consumer"
          counter="read"
          value={ring.read}
          steps={CONSUMER_STEPS}
          nextStep={ring.consumerStep}
          onStep={() => setRing(consume(ring))}
        />
      </div>
      <div className={shared.row}>
        <Presets label="The producer's order" presets={ORDERS} chosen={publishesFirst} onChoose={restartWith} />
        <button type="button" className="control" onClick={() => setRing(EMPTY)}>
          Rewind
        </button>
      </div>
      <p role="status" className={shared.status}>
        {ring.message} {ring.received.length > 0 && describeReceived(ring)}
      </p>
    </figure>
  );
}
