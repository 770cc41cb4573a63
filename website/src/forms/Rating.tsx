// A question that is answered on a scale from 1 to 10.
import { type ReactNode, useId } from "react";
import styles from "./Rating.module.css";

const STEPS = Array.from({ length: 10 }, (_, index) => index + 1);

interface Props {
  question: string;
  /** What 1 and 10 mean. */
  ends: [string, string];
  value: number | undefined;
  onChange: (value: number) => void;
}

export function Rating({ question, ends, value, onChange }: Props): ReactNode {
  const name = useId();
  return (
    <fieldset className={styles.rating}>
      <legend>{question}</legend>
      <div className={styles.steps}>
        {STEPS.map((step) => (
          <label key={step}>
            <input type="radio" name={name} checked={value === step} onChange={() => onChange(step)} />
            {step}
          </label>
        ))}
      </div>
      <div className={styles.ends}>
        <span>{ends[0]}</span>
        <span>{ends[1]}</span>
      </div>
    </fieldset>
  );
}
