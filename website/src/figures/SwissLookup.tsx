import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";
import styles from "./SwissLookup.module.css";
import { EXAMPLES, GROUP_SIZE, hashOf, lookUp, type Step, TABLE } from "./swissModel";

const hex = (byte: number): string => byte.toString(16).padStart(2, "0");

function describe({ kind, group, matches = [] }: Step, key: number, keysRead: number): string {
  const h2 = hex(hashOf(key).h2);
  const cost = `It read ${keysRead} of the table's keys.`;
  const count =
    matches.length === 1 ? "One matches" : matches.length === 0 ? "None matches" : `${matches.length} match`;
  return {
    hash: `The hash of ${key} is split in two. H1 picks group ${group}, and H2 is ${h2}.`,
    compare: `One instruction compares all of group ${group}'s control bytes with ${h2}. ${count}.`,
    "wrong-key": `That slot's key is ${TABLE[group]?.[matches[0] ?? 0]}. Its H2 was the same only by chance.`,
    full: `Group ${group} is full, so ${key} may have been put in the next.`,
    found: `That slot's key is ${key}: found. ${cost}`,
    absent: `Group ${group} has an empty slot, where ${key} would have been put. So it is absent. ${cost}`,
  }[kind];
}

export function SwissLookup(): ReactNode {
  const [text, setText] = useState(EXAMPLES.Present);
  const [done, setDone] = useState(0);
  const key = Number(text);
  const steps = text === "" ? [] : lookUp(TABLE, key);
  const last = steps[done - 1];
  const reads = steps.slice(0, done).filter(({ kind }) => kind === "found" || kind === "wrong-key");
  const load = (typed: string): void => {
    setText(typed.replace(/\D/g, ""));
    setDone(0);
  };
  const stateOf = (group: number, slot: number): string | undefined =>
    reads.find((read) => read.group === group && read.matches?.[0] === slot)?.kind ??
    (last?.group === group && last.matches?.includes(slot) ? "match" : undefined);
  return (
    <figure className={shared.figure} aria-label="A Swiss table">
      <span className="eyebrow">A Swiss table: each slot&apos;s control byte, above its key</span>
      <div className={styles.groups}>
        {TABLE.map((keys, group) => (
          <div key={group} role="group" aria-label={`Group ${group}`} aria-current={group === last?.group}>
            <b>Group {group}</b>
            {Array.from({ length: GROUP_SIZE }, (_, slot) => {
              const held = keys[slot];
              const state = stateOf(group, slot);
              return (
                <span key={slot} data-state={state}>
                  <code>{held === undefined ? "–" : hex(hashOf(held).h2)}</code>
                  <small>
                    {held ?? "·"}
                    {state && { match: "?", found: "✓", "wrong-key": "✗" }[state]}
                  </small>
                </span>
              );
            })}
          </div>
        ))}
      </div>
      <div className={shared.row}>
        <input
          className="control"
          aria-label="The key to look up"
          inputMode="numeric"
          value={text}
          maxLength={6}
          onChange={(event) => load(event.target.value)}
        />
        <Presets label="Examples" presets={EXAMPLES} chosen={text} onChoose={load} />
      </div>
      <Stepper done={done} steps={steps.length} onChange={setDone}>
        {last ? describe(last, key, reads.length) : "Type a number to look up, or choose an example."}
      </Stepper>
    </figure>
  );
}
