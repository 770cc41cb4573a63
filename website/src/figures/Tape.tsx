// The row of events that a figure steps through, which marks the outcome of each event that has happened.
import type { ReactNode } from "react";
import styles from "./Figure.module.css";

export interface TapeCell {
  label: string | number;
  /** The symbol for its outcome. */
  symbol: string;
  /** True colours it as good and false as bad. Undefined is neither. */
  hit: boolean | undefined;
}

/** The cell of an event that is either a hit or a miss. */
export function hitOrMiss(label: TapeCell["label"], hit: boolean): TapeCell {
  return { label, hit, symbol: hit ? "✓" : "✗" };
}

/** It is hidden from screen readers, because the stepper's status says the same in words. */
export function Tape({ cells, stepsTaken }: { cells: TapeCell[]; stepsTaken: number }): ReactNode {
  return (
    <ol className={styles.tape} aria-hidden>
      {cells.map(({ label, symbol, hit }, index) => {
        const hasHappened = index < stepsTaken;
        return (
          <li key={index} data-hit={hasHappened ? hit : undefined} data-next={index === stepsTaken}>
            {label}
            <small>{hasHappened ? symbol : "·"}</small>
          </li>
        );
      })}
    </ol>
  );
}
