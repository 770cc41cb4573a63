// What the Tail view shows until the tail has been measured: a button that measures it.
import type { ReactNode } from "react";
import styles from "./Results.module.css";

export function TailOffer({ onMeasure }: { onMeasure: () => void }): ReactNode {
  return (
    <div className={styles.placeholder}>
      <strong>The tail is not measured yet</strong>
      <p>
        A mean cannot tell you how slow the slowest operations are. To see them, Hotpath runs the benchmarks once more
        and times each operation on its own.
      </p>
      <button type="button" className="control" onClick={onMeasure}>
        Run and measure the tail
      </button>
    </div>
  );
}
