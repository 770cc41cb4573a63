import { type ReactNode, useState } from "react";
import { type Access, runCache, SETS, WAYS } from "./cacheModel";
import styles from "./Cache.module.css";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";

const PRESETS = {
  "It fits": "0 1 2 3 4 5 0 1 2 3 4 5",
  "Too much": "0 1 2 3 4 5 6 7 8 9 10 11 0 1 2 3 4 5 6 7 8 9 10 11",
  "One set": "0 4 8 0 4 8 0 4 8 0 4 8",
  Padded: "0 5 10 0 5 10 0 5 10 0 5 10",
};
const LONGEST = 100;

function describe({ line, set, hit, seen, evicted }: Access): string {
  const outcome = hit ? "A hit." : seen ? "A miss: it was here, but was evicted." : "A miss: this is its first use.";
  return `Line ${line} belongs in set ${set}. ${outcome}${evicted === undefined ? "" : ` It evicts line ${evicted}.`}`;
}

export function Cache(): ReactNode {
  const [text, setText] = useState(PRESETS["It fits"]);
  const [done, setDone] = useState(0);
  const accesses = runCache((text.match(/\d{1,3}/g) ?? []).map(Number));
  const last = accesses[done - 1];
  const misses = accesses.slice(0, done).filter(({ hit }) => !hit).length;
  const load = (typed: string): void => {
    setText(typed.replace(/\D+/g, " "));
    setDone(0);
  };
  return (
    <figure className={shared.figure} aria-label="A small cache">
      <span className="eyebrow">
        A cache of {SETS} sets, {WAYS} ways each
      </span>
      <ol className={styles.sets}>
        {Array.from({ length: SETS }, (_, set) => (
          <li key={set} aria-current={set === last?.set}>
            <b>Set {set}</b>
            <small>
              {set}, {set + SETS}, {set + 2 * SETS} …
            </small>
            {Array.from({ length: WAYS }, (_, way) => {
              const line = last?.sets[set]?.[way];
              return (
                <span
                  key={way}
                  data-hit={last && line === last.line ? last.hit : undefined}
                  data-empty={line === undefined}
                >
                  {line === undefined ? "empty" : `line ${line}`}
                </span>
              );
            })}
          </li>
        ))}
      </ol>
      <div className={shared.row}>
        <input
          className="control"
          aria-label="The lines to read, as numbers"
          value={text}
          maxLength={LONGEST}
          onChange={(event) => load(event.target.value)}
        />
        <Presets label="Examples" presets={PRESETS} chosen={text} onChoose={load} />
      </div>
      <ol className={shared.tape} aria-hidden>
        {accesses.map(({ line, hit }, index) => (
          <li key={index} data-hit={index < done ? hit : undefined} data-next={index === done}>
            {line}
            <small>{index < done ? (hit ? "✓" : "✗") : "·"}</small>
          </li>
        ))}
      </ol>
      <Stepper done={done} steps={accesses.length} onChange={setDone}>
        {last
          ? `${describe(last)} So far, ${misses} of ${done} missed.`
          : "Type the numbers of the lines to read, or choose an example."}
      </Stepper>
    </figure>
  );
}
