import { INSTRUCTION_SETS } from "@runner/protocol/instructionSets";
import { instructionSetOf, kindOf } from "@runner/protocol/languages";
import { type ReactNode, useRef, useState } from "react";
import { showsLatencies } from "../chart/Charts";
import { CodePane, type SourcePosition } from "../editor/CodePane";
import { ListingPane } from "../listing/ListingPane";
import { useListings } from "../listing/useListings";
import { useLinkedLineStore } from "../editor/linkedLine";
import type { ListingView } from "../snippet/listingView";
import { useAnswer } from "../quiz/useAnswer";
import { useListingMachine } from "../runner/useListingMachine";
import { canRun, useRunnerInfo } from "../runner/useRunnerInfo";
import { Links } from "../sharing/Links";
import { useNearViewport } from "../ui/useNearViewport";
import { useHasInteracted } from "../ui/useHasInteracted";
import { Details } from "../details/Details";
import type { ExperimentData, EditionData } from "../snippet/experimentData";
import styles from "./Experiment.module.css";
import { History } from "../details/HistoryTab";
import { Notices } from "../toolbar/Notices";
import { OtherBuilds } from "../toolbar/OtherBuilds";
import { ProfileView } from "../details/ProfileTab";
import { ResultPane } from "../results/ResultPane";
import { onRunShortcut } from "../toolbar/runShortcut";
import { Sanitizers } from "../details/SanitizersTab";
import { chooseShown } from "../runs/displayedRun";
import { Toolbar } from "../toolbar/Toolbar";
import { useBaseline } from "../results/useBaseline";
import { useDraft } from "../snippet/useDraft";
import { useEditorDiagnostics } from "../listing/useEditorDiagnostics";
import { usePastRuns } from "../runs/usePastRuns";
import { useRun, type Wishes } from "../runs/useRun";

const HAS_MAIN = /\bmain\s*\(/;

/** One language's code, controls and results. */
export function Workbench({ experiment, edition }: { experiment: ExperimentData; edition: EditionData }): ReactNode {
  const key = `${experiment.key}:${edition.language}`;
  const draft = useDraft(key, edition);
  const playground = experiment.kind === "playground";
  const code = draft.inputs.files.map(({ content }) => content).join("\n");
  const kind = experiment.kind === "playground" ? kindOf(code) : experiment.kind;
  const [past, keep] = usePastRuns(key);
  const run = useRun(key, kind, edition, experiment.needs, keep);
  const runner = useRunnerInfo();
  const [prediction, predict] = useAnswer(experiment.coveredBy ?? "");
  const [jumpTarget, setJumpTarget] = useState<SourcePosition>();
  const [view, setView] = useState<ListingView>(edition.view ?? {});
  const [chart, setChart] = useState<string | undefined>(experiment.axes.view);
  const linkedLine = useLinkedLineStore();

  // A reader who only scrolls past a recording costs the runner nothing.
  const frame = useRef<HTMLDivElement>(null);
  const near = useNearViewport(frame);
  const reached = useHasInteracted(frame);
  const [engaged, setEngaged] = useState(!(edition.toolchain in edition.recordings));
  const shown = chooseShown(edition, draft.inputs, run.results, past);
  const machine = useListingMachine(shown?.recording ? undefined : shown?.bench?.machine);
  const live = canRun(runner) && near && (engaged || draft.edited);
  const sources = useListings(edition, draft.inputs, view, live, machine);
  const diagnosed = useEditorDiagnostics(sources[0], run.outcome);

  const covered = experiment.coveredBy !== undefined && prediction === undefined;
  const baseline = useBaseline(shown, edition.baseline);
  const measures = kind !== "assembly";
  const runnable = runner?.present !== false && !runner?.needsSignIn;
  const runsCpp = runnable && edition.language === "cpp";
  const profile = shown?.bench?.profile;
  // A learner who is looking at the tail expects to see it again after an edit, and behind a link that they share.
  const tail = kind === "benchmark" && (showsLatencies(chart) || edition.tail === true);
  const shared: ExperimentData = tail
    ? { ...experiment, axes: { ...experiment.axes, view: "percentiles" } }
    : experiment;
  const start = (wishes: Wishes = {}): void => {
    if (runnable) run.start(draft.inputs, { baseline: baseline.family, tail, ...wishes });
  };

  return (
    <div
      className={styles.workbench}
      ref={frame}
      data-kind={kind}
      data-playground={playground || undefined}
      onKeyDownCapture={onRunShortcut(start)}
      onFocus={() => setEngaged(true)}
    >
      <div className={styles.controls}>
        <Toolbar edition={edition} draft={draft} run={run} runner={runner} onRun={() => start()} />
        <OtherBuilds edition={edition} draft={draft} runner={runner} />
        <Notices
          needs={experiment.needs}
          outcome={run.outcome}
          inputs={draft.inputs}
          runner={runner}
          onJump={setJumpTarget}
        />
      </div>
      <div className={styles.code}>
        <CodePane
          edition={edition}
          files={draft.inputs.files}
          diagnosed={diagnosed}
          linkedLine={linkedLine}
          jumpTarget={jumpTarget}
          idle={!playground && !reached}
          onEdit={draft.edit}
          onReplace={draft.replaceFile}
        />
      </div>
      {measures && (!playground || shown?.bench || run.running) && (
        <ResultPane
          experiment={experiment}
          shown={shown}
          baseline={baseline}
          partial={run.running?.partial ?? undefined}
          chart={chart}
          onChooseChart={setChart}
          onMeasureTail={runnable && kind === "benchmark" ? () => start({ tail: true }) : undefined}
          onUncover={covered ? () => predict({ skipped: true }) : undefined}
        />
      )}
      <Details
        kind={kind}
        listingName={INSTRUCTION_SETS[instructionSetOf(edition.language, view.machineCode)].listingTitle}
        listing={
          <ListingPane
            edition={edition}
            sources={sources}
            view={view}
            runnable={runnable}
            linkedLine={linkedLine}
            onChange={(change) => setView({ ...view, ...change })}
          />
        }
        edition={edition}
        shown={shown}
        result={baseline.result}
        outcome={run.outcome}
        sanitized={run.sanitized}
        covered={covered}
        onSimulate={runsCpp && kind === "benchmark" ? () => start({ simulate: true }) : undefined}
        profile={
          (profile ?? (runsCpp && measures)) && (
            <ProfileView
              profile={profile}
              files={shown?.inputs.files ?? []}
              onProfile={() => start({ profile: true })}
              onJump={setJumpTarget}
            />
          )
        }
        sanitizers={
          runsCpp &&
          (measures || HAS_MAIN.test(code)) && <Sanitizers run={run} inputs={draft.inputs} onJump={setJumpTarget} />
        }
        history={
          measures &&
          runnable && (
            <History edition={edition} runs={past} draft={draft} onCompare={(against) => start({ against })} />
          )
        }
      />
      <Links experiment={shared} edition={edition} inputs={draft.inputs} view={view} runner={runner} />
    </div>
  );
}
