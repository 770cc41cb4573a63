import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { FIRST_COUNTER, predict } from "./predictor";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";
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
    <figure className={shared.figure} aria-label="A two-bit branch predictor">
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
      <div className={shared.row}>
        <input
          className="control"
          aria-label="Outcomes: T for taken, N for not taken"
          value={pattern}
          maxLength={LONGEST}
          spellCheck={false}
          onChange={(event) => load(event.target.value)}
        />
        <Presets label="Examples" presets={PRESETS} chosen={pattern} onChoose={load} />
      </div>
      <ol className={shared.tape} aria-hidden>
        {steps.map(({ taken, guessedTaken }, index) => (
          <li key={index} data-hit={index < done ? taken === guessedTaken : undefined} data-next={index === done}>
            {taken ? "T" : "N"}
            <small>{index < done ? (taken === guessedTaken ? "✓" : "✗") : "·"}</small>
          </li>
        ))}
      </ol>
      <Stepper done={done} steps={steps.length} onChange={setDone}>
        {last
          ? `Guessed ${word(last.guessedTaken)}, was ${word(last.taken)}. ${misses} of ${done} wrong.`
          : "Type T for taken and N for not taken."}
      </Stepper>
    </figure>
  );
}
