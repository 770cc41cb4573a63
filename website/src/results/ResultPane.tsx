import { viewsOf } from "@runner/charts/views";
import type { Benchmark } from "@runner/protocol/results";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Charts } from "../chart/Charts";
import type { ExperimentData } from "../snippet/experimentData";
import { Provenance } from "./Provenance";
import styles from "./Results.module.css";
import type { Shown } from "../runs/displayedRun";
import { SoFar } from "./PartialResult";
import { TailDetails } from "./TailDetails";
import { TailOffer } from "./TailOffer";
import type { Baselining } from "./useBaseline";
import { Verdicts } from "./Verdicts";

interface Props {
  experiment: ExperimentData;
  baseline: Baselining;
  /** The times so far, while it is being measured. */
  partial: Benchmark[] | undefined;
  shown: Shown | undefined;
  /** The id of the view that is chosen, if one is. */
  chart: string | undefined;
  onChooseChart: (id: string) => void;
  /** Given for benchmarks, where they can be run. */
  onMeasureTail: (() => void) | undefined;
  /** Given while a prediction is still open. */
  onUncover: (() => void) | undefined;
}

export function ResultPane({
  experiment,
  baseline,
  partial,
  shown,
  chart,
  onChooseChart,
  onMeasureTail,
  onUncover,
}: Props): ReactNode {
  const { axes, title } = experiment;
  const { result, choices, chosen } = baseline;
  const soFar = !onUncover && partial?.some(({ ns }) => ns !== null) ? partial : undefined;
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
      {soFar && <SoFar benchmarks={soFar} axes={axes} />}
      {shown && result ? (
        <div
          className={styles.result}
          hidden={onUncover !== undefined || soFar !== undefined}
          data-without-script="show"
        >
          <Provenance shown={shown} />
          <div className={clsx(styles.measured, shown.stale && styles.stale)}>
            <Verdicts result={result} axes={axes} withNotes={!shown.recording} />
            {viewsOf(result).length === 0 && result.status === "ok" && (
              <div className={styles.placeholder}>
                <strong>Nothing is timed here</strong>
                <p>What the program printed is under Output.</p>
              </div>
            )}
            <Charts
              result={result}
              axes={axes}
              title={title}
              chosen={chart}
              onChoose={onChooseChart}
              tailOffer={onMeasureTail && <TailOffer onMeasure={onMeasureTail} />}
              tailDetails={<TailDetails result={result} />}
            >
              {choices.length > 0 && (
                <label>
                  <span>Baseline</span>
                  <select
                    className="quiet"
                    value={choices.findIndex(({ value }) => value === chosen)}
                    onChange={(event) => baseline.choose(choices[Number(event.target.value)]?.value ?? 0)}
                  >
                    {choices.map(({ text }, at) => (
                      <option key={at} value={at}>
                        {text}
                      </option>
                    ))}
                  </select>
                </label>
              )}
            </Charts>
          </div>
        </div>
      ) : (
        !onUncover &&
        !soFar && (
          <div className={styles.placeholder}>
            <strong>Not measured yet</strong>
            <p>Run the code to see its times here.</p>
          </div>
        )
      )}
    </div>
  );
}
