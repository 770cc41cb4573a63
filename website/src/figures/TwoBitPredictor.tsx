// The figure of a two-bit branch predictor, which steps through the outcomes that the learner types.
import { type ReactNode, useState } from "react";
import shared from "./Figure.module.css";
import { FIRST_COUNTER, predict, type Prediction } from "./predictor";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";
import { hitOrMiss, Tape } from "./Tape";
import styles from "./TwoBitPredictor.module.css";

const STATES = ["Surely not taken", "Probably not taken", "Probably taken", "Surely taken"];
const PRESETS = {
  Grouped: "TTTTTTTTNNNNNNNN",
  "A loop": "TTTNTTTNTTTNTTTN",
  Alternating: "TNTNTNTNTNTNTNTN",
  Shuffled: "TNNTTTNTNNTNTTNN",
};
const LONGEST_PATTERN = 32;

const wordFor = (taken: boolean): string => (taken ? "taken" : "not taken");
const letterFor = (taken: boolean): string => (taken ? "T" : "N");
const wasRight = ({ taken, guessedTaken }: Prediction): boolean => taken === guessedTaken;

function statusAfter(predictions: Prediction[]): string {
  const last = predictions.at(-1);
  if (!last) return "Type T for taken and N for not taken.";
  const misses = predictions.filter((prediction) => !wasRight(prediction)).length;
  return `Guessed ${wordFor(last.guessedTaken)}, was ${wordFor(last.taken)}. ${misses} of ${predictions.length} wrong.`;
}

export function TwoBitPredictor(): ReactNode {
  const [pattern, setPattern] = useState(PRESETS.Grouped);
  const [stepsTaken, setStepsTaken] = useState(0);
  const predictions = predict([...pattern].map((letter) => letter === "T"));
  const soFar = predictions.slice(0, stepsTaken);
  const currentCounter = soFar.at(-1)?.counter ?? FIRST_COUNTER;
  const cells = predictions.map((prediction) => hitOrMiss(letterFor(prediction.taken), wasRight(prediction)));
  const restartWith = (typed: string): void => {
    setPattern(typed.toUpperCase().replace(/[^TN]/g, ""));
    setStepsTaken(0);
  };
  return (
    <figure className={shared.figure} aria-label="A two-bit branch predictor">
      <span className="eyebrow">A two-bit predictor</span>
      <ol className={styles.states}>
        {STATES.map((name, counter) => (
          <li key={name} aria-current={counter === currentCounter}>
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
          maxLength={LONGEST_PATTERN}
          spellCheck={false}
          onChange={(event) => restartWith(event.target.value)}
        />
        <Presets label="Examples" presets={PRESETS} chosen={pattern} onChoose={restartWith} />
      </div>
      <Tape cells={cells} stepsTaken={stepsTaken} />
      <Stepper
        stepsTaken={stepsTaken}
        stepCount={predictions.length}
        onChange={setStepsTaken}
        status={statusAfter(soFar)}
      />
    </figure>
  );
}
