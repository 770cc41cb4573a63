import type { Axes } from "@runner/protocol/experiments";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Chart } from "../chart/Chart";
import { Provenance } from "./Provenance";
import styles from "./ResultPane.module.css";
import type { Shown } from "./shown";
import { Verdicts } from "./Verdicts";

interface Props {
  axes: Axes;
  baseline: string | undefined;
  shown: Shown | undefined;
  /** Given while a prediction is still open. */
  onUncover: (() => void) | undefined;
}

export function ResultPane({ axes, baseline, shown, onUncover }: Props): ReactNode {
  return (
    <div className={styles.pane} role="group" aria-label="Result">
      {onUncover && (
        <div className={styles.placeholder} data-without-script="hide">
          <strong>The result is covered</strong>
          <p>Make your prediction above first. Being wrong is the quickest way to learn this.</p>
          <button type="button" className="control" onClick={onUncover}>
            Skip and show it
          </button>
        </div>
      )}
      {shown?.bench ? (
        <div className={styles.result} hidden={onUncover !== undefined} data-without-script="show">
          <Provenance shown={shown} />
          <div className={clsx(styles.measured, shown.stale && styles.stale)}>
            <Verdicts bench={shown.bench} axes={axes} />
            <Chart benchmarks={shown.bench.benchmarks} axes={axes} baseline={baseline} />
          </div>
        </div>
      ) : (
        !onUncover && (
          <div className={styles.placeholder}>
            <strong>Not measured yet</strong>
            <p>Run the code to see its times here.</p>
          </div>
        )
      )}
    </div>
  );
}
