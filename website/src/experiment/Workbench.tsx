import { type KeyboardEvent, type ReactNode, useState } from "react";
import { CodePane, type Spot } from "../editor/CodePane";
import { useAnswer } from "../quiz/useAnswer";
import { useRunnerInfo } from "../runner/useRunnerInfo";
import { Details } from "./Details";
import type { Embed, EmbeddedEdition } from "./embed";
import styles from "./Experiment.module.css";
import { History } from "./History";
import { Notices } from "./Notices";
import { OtherBuilds } from "./OtherBuilds";
import { ResultPane } from "./ResultPane";
import { chooseShown } from "./shown";
import { Toolbar } from "./Toolbar";
import { useBaseline } from "./useBaseline";
import { useDraft } from "./useDraft";
import { usePastRuns } from "./usePastRuns";
import { useRun, type Wishes } from "./useRun";

/** One language's code, controls and results. */
export function Workbench({ embed, edition }: { embed: Embed; edition: EmbeddedEdition }): ReactNode {
  const key = `${embed.key}:${edition.language}`;
  const draft = useDraft(key, edition);
  const [past, keep] = usePastRuns(key);
  const run = useRun(key, embed.kind, edition, keep);
  const runner = useRunnerInfo();
  const [prediction, predict] = useAnswer(embed.coveredBy ?? "");
  const [spot, setSpot] = useState<Spot>();

  const covered = embed.coveredBy !== undefined && prediction === undefined;
  const shown = chooseShown(edition, draft.inputs, run.results, past);
  const baseline = useBaseline(shown, edition.baseline);
  const measures = embed.kind !== "assembly";
  const runnable = runner?.present !== false;
  const start = (wishes: Wishes = {}): void => {
    if (runnable) run.start(draft.inputs, { baseline: baseline.family, ...wishes });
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
        <Toolbar edition={edition} draft={draft} run={run} runner={runner} measures={measures} onRun={() => start()} />
        <OtherBuilds edition={edition} draft={draft} runner={runner} />
        <Notices attempt={run.attempt} inputs={draft.inputs} runner={runner} onJump={setSpot} />
      </div>
      <div className={styles.code}>
        <CodePane edition={edition} files={draft.inputs.files} marks={run.attempt} spot={spot} onEdit={draft.edit} />
      </div>
      {measures && (
        <ResultPane
          embed={embed}
          shown={shown}
          baseline={baseline}
          partial={run.running?.partial ?? undefined}
          onUncover={covered ? () => predict({ skipped: true }) : undefined}
        />
      )}
      <Details
        embed={embed}
        edition={edition}
        shown={shown}
        result={baseline.result}
        attempt={run.attempt}
        covered={covered}
        onSimulate={
          runnable && embed.kind === "benchmark" && edition.language === "cpp"
            ? () => start({ simulate: true })
            : undefined
        }
        history={
          measures &&
          runnable && (
            <History edition={edition} runs={past} draft={draft} onCompare={(against) => start({ against })} />
          )
        }
      />
    </div>
  );
}
