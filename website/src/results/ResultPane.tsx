// The pane beside the code. It shows a run's verdicts and charts, or what stands in for them until there are any.
import type { Benchmark } from "@runner/protocol/results";
import type { ReactNode } from "react";
import { FinishedResult, type FinishedResultProps } from "./FinishedResult";
import { PartialResult } from "./PartialResult";
import styles from "./Results.module.css";

interface Props extends Omit<FinishedResultProps, "hidden"> {
  /** The times so far, while a run is going. */
  partial: Benchmark[] | undefined;
  /** Whether the result waits for the learner's prediction. */
  covered: boolean;
  onSkipPrediction: () => void;
}

export function ResultPane({ partial, covered, onSkipPrediction, ...finished }: Props): ReactNode {
  const showsPartial = !covered && partial !== undefined && partial.some(({ ns }) => ns !== null);
  return (
    <div className={styles.pane} role="group" aria-label="Result">
      {covered && (
        <div className={styles.placeholder} data-without-script="hide">
          <strong>The result is covered</strong>
          <p>Make your prediction above first. Being wrong is the quickest way to learn this.</p>
          <button type="button" className="control" onClick={onSkipPrediction}>
            Skip and show it
          </button>
        </div>
      )}
      {showsPartial && <PartialResult benchmarks={partial} axes={finished.experiment.axes} />}
      <FinishedResult {...finished} hidden={covered || showsPartial} />
    </div>
  );
}
