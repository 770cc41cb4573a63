import type { ReactNode } from "react";
import styles from "./Figure.module.css";

interface Props {
  done: number;
  steps: number;
  onChange: (done: number) => void;
  /** What has just happened. */
  children: ReactNode;
}

export function Stepper({ done, steps, onChange, children }: Props): ReactNode {
  return (
    <>
      <div className={styles.row} data-repeatable>
        <button type="button" className="control primary" onClick={() => onChange(Math.min(done + 1, steps))}>
          Step
        </button>
        <button type="button" className="control" onClick={() => onChange(Math.max(done - 1, 0))}>
          Back
        </button>
        <button type="button" className="control" onClick={() => onChange(steps)}>
          To the end
        </button>
        <button type="button" className="control" onClick={() => onChange(0)}>
          Rewind
        </button>
      </div>
      <p role="status" className={styles.status}>
        {children}
      </p>
    </>
  );
}
