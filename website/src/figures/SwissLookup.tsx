// The figure of a Swiss table, which steps through the lookup of a key that the learner types.
import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";
import styles from "./SwissLookup.module.css";
import { EXAMPLES, GROUP_SIZE, hashOf, lookUp, type LookupStep, TABLE } from "./swissModel";

const LONGEST_KEY = 6;
const SLOT_SYMBOLS = { match: "?", found: "✓", "wrong-key": "✗" };
type SlotState = keyof typeof SLOT_SYMBOLS;

const controlByteOf = (key: number): string => hashOf(key).h2.toString(16).padStart(2, "0");

/** Whether the step reads a key of the table, and not only control bytes. */
function readsKey(step: LookupStep): step is LookupStep & { kind: "found" | "wrong-key" } {
  return step.kind === "found" || step.kind === "wrong-key";
}

function describeMatches(count: number): string {
  if (count === 0) return "None matches.";
  return count === 1 ? "One matches." : `${count} match.`;
}

function statusAfter(steps: LookupStep[], key: number): string {
  const last = steps.at(-1);
  if (!last) return "Type a number to look up, or choose an example.";
  const { group } = last;
  const h2 = controlByteOf(key);
  const cost = `It read ${steps.filter(readsKey).length} of the table's keys.`;
  switch (last.kind) {
    case "hash":
      return `The hash of ${key} is split in two. H1 picks group ${group}, and H2 is ${h2}.`;
    case "compare":
      return `One instruction compares all of group ${group}'s control bytes with ${h2}. ${describeMatches(last.matches.length)}`;
    case "wrong-key":
      return `That slot's key is ${TABLE[group]?.[last.matches[0]]}. Its H2 was the same only by chance.`;
    case "full":
      return `Group ${group} is full, so ${key} may have been put in the next.`;
    case "found":
      return `That slot's key is ${key}: found. ${cost}`;
    case "absent":
      return `Group ${group} has an empty slot, where ${key} would have been put. So it is absent. ${cost}`;
  }
}

/** A slot whose key has been read stays marked. A match of its control byte is marked for one step only. */
function slotStateAfter(steps: LookupStep[], group: number, slot: number): SlotState | undefined {
  const touchesSlot = (step: LookupStep): boolean => step.group === group && step.matches?.includes(slot) === true;
  const read = steps.filter(readsKey).find(touchesSlot);
  if (read) return read.kind;
  const last = steps.at(-1);
  return last && touchesSlot(last) ? "match" : undefined;
}

function Slot({ storedKey, state }: { storedKey?: number; state?: SlotState }): ReactNode {
  return (
    <span data-state={state}>
      <code>{storedKey === undefined ? "–" : controlByteOf(storedKey)}</code>
      <small>
        {storedKey ?? "·"}
        {state && SLOT_SYMBOLS[state]}
      </small>
    </span>
  );
}

export function SwissLookup(): ReactNode {
  const [text, setText] = useState(EXAMPLES.Present);
  const [stepsTaken, setStepsTaken] = useState(0);
  const key = Number(text);
  const steps = text === "" ? [] : lookUp(TABLE, key);
  const soFar = steps.slice(0, stepsTaken);
  const restartWith = (typed: string): void => {
    setText(typed.replace(/\D/g, ""));
    setStepsTaken(0);
  };
  return (
    <figure className={shared.figure} aria-label="A Swiss table">
      <span className="eyebrow">A Swiss table: each slot&apos;s control byte, above its key</span>
      <div className={styles.groups}>
        {TABLE.map((keys, group) => (
          <div key={group} role="group" aria-label={`Group ${group}`} aria-current={group === soFar.at(-1)?.group}>
            <b>Group {group}</b>
            {Array.from({ length: GROUP_SIZE }, (_, slot) => (
              <Slot key={slot} storedKey={keys[slot]} state={slotStateAfter(soFar, group, slot)} />
            ))}
          </div>
        ))}
      </div>
      <div className={shared.row}>
        <input
          className="control"
          aria-label="The key to look up"
          inputMode="numeric"
          value={text}
          maxLength={LONGEST_KEY}
          onChange={(event) => restartWith(event.target.value)}
        />
        <Presets label="Examples" presets={EXAMPLES} chosen={text} onChoose={restartWith} />
      </div>
      <Stepper
        stepsTaken={stepsTaken}
        stepCount={steps.length}
        onChange={setStepsTaken}
        status={statusAfter(soFar, key)}
      />
    </figure>
  );
}
