// The buttons that move a figure through its steps, and the line that says what has just happened.
import type { ReactNode } from "react";
import styles from "./Figure.module.css";

interface Props {
  stepsTaken: number;
  stepCount: number;
  onChange: (stepsTaken: number) => void;
  status: string;
}

export function Stepper({ stepsTaken, stepCount, onChange, status }: Props): ReactNode {
  return (
    <>
      <div className={styles.row} data-repeatable>
        <button type="button" className="control primary" onClick={() => onChange(Math.min(stepsTaken + 1, stepCount))}>
          Step
        </button>
        <button type="button" className="control" onClick={() => onChange(Math.max(stepsTaken - 1, 0))}>
          Back
        </button>
        <button type="button" className="control" onClick={() => onChange(stepCount)}>
          To the end
        </button>
        <button type="button" className="control" onClick={() => onChange(0)}>
          Rewind
        </button>
      </div>
      <p role="status" className={styles.status}>
        {status}
      </p>
    </>
  );
}
