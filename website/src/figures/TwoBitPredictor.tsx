import { type ReactNode, useState } from "react";
import { FIRST_COUNTER, predict } from "./predictor";
import styles from "./TwoBitPredictor.module.css";

const STATES = ["Surely not taken", "Probably not taken", "Probably taken", "Surely taken"];
const PRESETS = {
  Grouped: "TTTTTTTTNNNNNNNN",
  "A loop": "TTTNTTTNTTTNTTTN",
  Alternating: "TNTNTNTNTNTNTNTN",
  Shuffled: "TNNTTTNTNNTNTTNN",
};
const LONGEST = 32;

const word = (taken: boolean): string => (taken ? "taken" : "not taken");

export function TwoBitPredictor(): ReactNode {
  const [pattern, setPattern] = useState(PRESETS.Grouped);
  const [done, setDone] = useState(0);
  const steps = predict([...pattern].map((letter) => letter === "T"));
  const last = steps[done - 1];
  const misses = steps.slice(0, done).filter(({ taken, guessedTaken }) => taken !== guessedTaken).length;
  const load = (text: string): void => {
    setPattern(text.toUpperCase().replace(/[^TN]/g, ""));
    setDone(0);
  };
  return (
    <figure className={styles.figure} aria-label="A two-bit branch predictor">
      <span className="eyebrow">A two-bit predictor</span>
      <ol className={styles.states}>
        {STATES.map((name, counter) => (
          <li key={name} aria-current={counter === (last?.counter ?? FIRST_COUNTER)}>
            <b>{counter}</b>
            {name}
          </li>
        ))}
      </ol>
      <p className={styles.rule}>
        <span>← each N moves left</span>
        <span>each T moves right →</span>
      </p>
      <div className={styles.row}>
        <input
          className="control"
          aria-label="Outcomes: T for taken, N for not taken"
          value={pattern}
          maxLength={LONGEST}
          spellCheck={false}
          onChange={(event) => load(event.target.value)}
        />
        <div className="segmented" role="group" aria-label="Examples">
          {Object.entries(PRESETS).map(([name, preset]) => (
            <button key={name} type="button" aria-pressed={preset === pattern} onClick={() => load(preset)}>
              {name}
            </button>
          ))}
        </div>
      </div>
      <ol className={styles.tape} aria-hidden>
        {steps.map(({ taken, guessedTaken }, index) => (
          <li key={index} data-hit={index < done ? taken === guessedTaken : undefined} data-next={index === done}>
            {taken ? "T" : "N"}
            <small>{index < done ? (taken === guessedTaken ? "✓" : "✗") : "·"}</small>
          </li>
        ))}
      </ol>
      <div className={styles.row}>
        <button type="button" className="control primary" onClick={() => setDone(Math.min(done + 1, steps.length))}>
          Step
        </button>
        <button type="button" className="control" onClick={() => setDone(steps.length)}>
          To the end
        </button>
        <button type="button" className="control" onClick={() => setDone(0)}>
          Rewind
        </button>
        <span role="status">
          {last
            ? `Guessed ${word(last.guessedTaken)}, was ${word(last.taken)}. ${misses} of ${done} wrong.`
            : "Type T for taken and N for not taken."}
        </span>
      </div>
    </figure>
  );
}
