import { type KeyboardEvent, type ReactNode, useState } from "react";
import { CodePane, type Spot } from "../editor/CodePane";
import { useAnswer } from "../quiz/useAnswer";
import { useRunnerInfo } from "../runner/useRunnerInfo";
import { Details } from "./Details";
import type { Embed, EmbeddedEdition } from "./embed";
import styles from "./Experiment.module.css";
import { Notices } from "./Notices";
import { ResultPane } from "./ResultPane";
import { chooseShown } from "./shown";
import { Toolbar } from "./Toolbar";
import { useDraft } from "./useDraft";
import { useRun } from "./useRun";

/** One language's code, controls and results. */
export function Workbench({ embed, edition }: { embed: Embed; edition: EmbeddedEdition }): ReactNode {
  const key = `${embed.key}:${edition.language}`;
  const draft = useDraft(key, edition);
  const run = useRun(key, embed.kind, edition);
  const runner = useRunnerInfo();
  const [prediction, predict] = useAnswer(embed.coveredBy ?? "");
  const [spot, setSpot] = useState<Spot>();

  const covered = embed.coveredBy !== undefined && prediction === undefined;
  const shown = chooseShown(edition, draft.inputs, run.results);
  const start = (): void => {
    if (runner?.present !== false) run.start(draft.inputs);
  };
  // Ctrl+S runs as well: edits are saved already, and the browser's dialog is never what was meant.
  const onKey = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) start();
  };

  return (
    <div className={styles.workbench} data-kind={embed.kind} onKeyDownCapture={onKey}>
      <div className={styles.controls}>
        <Toolbar edition={edition} draft={draft} run={run} runner={runner} onRun={start} />
        <Notices attempt={run.attempt} inputs={draft.inputs} runner={runner} onJump={setSpot} />
      </div>
      <div className={styles.code}>
        <CodePane edition={edition} files={draft.inputs.files} marks={run.attempt} spot={spot} onEdit={draft.edit} />
      </div>
      {embed.kind === "benchmark" && (
        <ResultPane
          axes={embed.axes}
          shown={shown}
          baseline={edition.baseline}
          onUncover={covered ? () => predict({ skipped: true }) : undefined}
        />
      )}
      <Details embed={embed} edition={edition} shown={shown} attempt={run.attempt} covered={covered} />
    </div>
  );
}
