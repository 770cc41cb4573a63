// The figure of a set-associative cache, which steps through the reads that the learner types.
import { type ReactNode, useState } from "react";
import styles from "./Cache.module.css";
import { type CacheAccess, runCache, SETS, WAYS } from "./cacheModel";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";
import { hitOrMiss, Tape } from "./Tape";

const PRESETS = {
  "It fits": "0 1 2 3 4 5 0 1 2 3 4 5",
  "Too much": "0 1 2 3 4 5 6 7 8 9 10 11 0 1 2 3 4 5 6 7 8 9 10 11",
  "One set": "0 4 8 0 4 8 0 4 8 0 4 8",
  Padded: "0 5 10 0 5 10 0 5 10 0 5 10",
};
const LONGEST_INPUT = 100;
/** More digits would not fit in a cell of the tape. */
const LINE_NUMBER = /\d{1,3}/g;

function describeOutcome({ hit, seen }: CacheAccess): string {
  if (hit) return "A hit.";
  return seen ? "A miss: it was here, but was evicted." : "A miss: this is its first use.";
}

function statusAfter(accesses: CacheAccess[]): string {
  const last = accesses.at(-1);
  if (!last) return "Type the numbers of the lines to read, or choose an example.";
  const sentences = [`Line ${last.line} belongs in set ${last.set}.`, describeOutcome(last)];
  if (last.evicted !== undefined) sentences.push(`It evicts line ${last.evicted}.`);
  const misses = accesses.filter(({ hit }) => !hit).length;
  sentences.push(`So far, ${misses} of ${accesses.length} missed.`);
  return sentences.join(" ");
}

function CacheSet({ set, last }: { set: number; last?: CacheAccess }): ReactNode {
  return (
    <li aria-current={set === last?.set}>
      <b>Set {set}</b>
      <small>
        {set}, {set + SETS}, {set + 2 * SETS} …
      </small>
      {Array.from({ length: WAYS }, (_, way) => {
        const line = last?.sets[set]?.[way];
        const wasJustRead = last !== undefined && line === last.line;
        return (
          <span key={way} data-hit={wasJustRead ? last.hit : undefined} data-empty={line === undefined}>
            {line === undefined ? "empty" : `line ${line}`}
          </span>
        );
      })}
    </li>
  );
}

export function Cache(): ReactNode {
  const [text, setText] = useState(PRESETS["It fits"]);
  const [stepsTaken, setStepsTaken] = useState(0);
  const lines = (text.match(LINE_NUMBER) ?? []).map(Number);
  const accesses = runCache(lines);
  const soFar = accesses.slice(0, stepsTaken);
  const restartWith = (typed: string): void => {
    setText(typed.replace(/\D+/g, " "));
    setStepsTaken(0);
  };
  return (
    <figure className={shared.figure} aria-label="A small cache">
      <span className="eyebrow">
        A cache of {SETS} sets, {WAYS} ways each
      </span>
      <ol className={styles.sets}>
        {Array.from({ length: SETS }, (_, set) => (
          <CacheSet key={set} set={set} last={soFar.at(-1)} />
        ))}
      </ol>
      <div className={shared.row}>
        <input
          className="control"
          aria-label="The lines to read, as numbers"
          value={text}
          maxLength={LONGEST_INPUT}
          onChange={(event) => restartWith(event.target.value)}
        />
        <Presets label="Examples" presets={PRESETS} chosen={text} onChoose={restartWith} />
      </div>
      <Tape cells={accesses.map(({ line, hit }) => hitOrMiss(line, hit))} stepsTaken={stepsTaken} />
      <Stepper
        stepsTaken={stepsTaken}
        stepCount={accesses.length}
        onChange={setStepsTaken}
        status={statusAfter(soFar)}
      />
    </figure>
  );
}
