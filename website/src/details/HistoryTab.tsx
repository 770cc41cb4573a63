import type { BenchResult } from "@runner/protocol/results";
import { formatTime } from "@runner/protocol/wording/numbers";
import type { ReactNode } from "react";
import styles from "./Details.module.css";
import type { EditionData } from "../snippet/experimentData";
import { type DraftState, type Inputs, originalInputs, sameInputs } from "../snippet/useDraft";
import { type PastRun, RUNS_KEPT } from "../runs/usePastRuns";

interface Props {
  edition: EditionData;
  runs: PastRun[];
  draft: DraftState;
  onCompare: (earlier: { label: string; inputs: Inputs }) => void;
}

const TIMES_LISTED = 3;

function summary(bench: BenchResult | undefined): string {
  const times = (bench?.benchmarks ?? []).map(({ name, ns }) => `${name} ${ns === null ? "failed" : formatTime(ns)}`);
  const more = times.length > TIMES_LISTED ? [`${times.length - TIMES_LISTED} more`] : [];
  return [...times.slice(0, TIMES_LISTED), ...more].join(" · ");
}

export function History({ edition, runs, draft, onCompare }: Props): ReactNode {
  const versions = [
    ...runs.map(({ number, at, inputs, bench }) => ({
      title: `Run ${number}`,
      label: `run ${number}`,
      inputs,
      bench,
      when: new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    })),
    { title: "The lesson's code", label: "lesson", inputs: originalInputs(edition), bench: undefined, when: "" },
  ];
  return (
    <>
      <ul className={styles.history}>
        {versions.map(({ title, label, inputs, bench, when }) => {
          const current = sameInputs(inputs, draft.inputs);
          const about = [when, `${inputs.toolchain} ${inputs.flags}`.trim(), current && "in the editor now"];
          return (
            <li key={label} aria-label={title}>
              <div>
                <strong>{title}</strong> <small>{about.filter(Boolean).join(" · ")}</small>
                <p>{summary(bench)}</p>
              </div>
              <button type="button" className="control" onClick={() => onCompare({ label, inputs })}>
                Measure against this
              </button>
              <button type="button" className="control" disabled={current} onClick={() => draft.restore(inputs)}>
                Restore
              </button>
            </li>
          );
        })}
      </ul>
      <p className={styles.footnote}>
        This browser keeps your last {RUNS_KEPT} runs. The machine drifts between them, so do not compare their times.
        “Measure against this” builds that version and the one in the editor, and has them take turns.
      </p>
    </>
  );
}
