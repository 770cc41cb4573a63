import { INSTRUCTION_SETS } from "@runner/protocol/instructionSets";
import { instructionSetOf, kindOf } from "@runner/protocol/languages";
import { type ReactNode, useRef, useState } from "react";
import { showsLatencies } from "../chart/Charts";
import { CodePane, type Spot } from "../editor/CodePane";
import { ListingPane } from "../listing/ListingPane";
import { useListings } from "../listing/useListings";
import type { ListingView, Pointer } from "../listing/view";
import { useAnswer } from "../quiz/useAnswer";
import { useListingMachine } from "../runner/useListingMachine";
import { canRun, useRunnerInfo } from "../runner/useRunnerInfo";
import { Links } from "../sharing/Links";
import { Store } from "../storage/store";
import { useNearViewport } from "../useNearViewport";
import { useReachedFor } from "../useReachedFor";
import { Details } from "./Details";
import type { Embed, EmbeddedEdition } from "./embed";
import styles from "./Experiment.module.css";
import { History } from "./History";
import { Notices } from "./Notices";
import { OtherBuilds } from "./OtherBuilds";
import { ProfileView } from "./ProfileView";
import { ResultPane } from "./ResultPane";
import { onRunKey } from "./runKey";
import { Sanitizers } from "./Sanitizers";
import { chooseShown } from "./shown";
import { Toolbar } from "./Toolbar";
import { useBaseline } from "./useBaseline";
import { useDraft } from "./useDraft";
import { useMarks } from "./useMarks";
import { usePastRuns } from "./usePastRuns";
import { useRun, type Wishes } from "./useRun";

const HAS_MAIN = /\bmain\s*\(/;

/** One language's code, controls and results. */
export function Workbench({ embed, edition }: { embed: Embed; edition: EmbeddedEdition }): ReactNode {
  const key = `${embed.key}:${edition.language}`;
  const draft = useDraft(key, edition);
  const playground = embed.kind === "playground";
  const code = draft.inputs.files.map(({ content }) => content).join("\n");
  const kind = embed.kind === "playground" ? kindOf(code) : embed.kind;
  const [past, keep] = usePastRuns(key);
  const run = useRun(key, kind, edition, embed.needs, keep);
  const runner = useRunnerInfo();
  const [prediction, predict] = useAnswer(embed.coveredBy ?? "");
  const [spot, setSpot] = useState<Spot>();
  const [view, setView] = useState<ListingView>(edition.view ?? {});
  const [chart, setChart] = useState<string | undefined>(embed.axes.view);
  const [pointer] = useState<Pointer>(() => new Store(undefined));

  // A reader who only scrolls past a recording costs the runner nothing.
  const frame = useRef<HTMLDivElement>(null);
  const near = useNearViewport(frame);
  const reached = useReachedFor(frame);
  const [engaged, setEngaged] = useState(!(edition.toolchain in edition.recordings));
  const shown = chooseShown(edition, draft.inputs, run.results, past);
  const machine = useListingMachine(shown?.recording ? undefined : shown?.bench?.machine);
  const live = canRun(runner) && near && (engaged || draft.edited);
  const sources = useListings(edition, draft.inputs, view, live, machine);
  const marks = useMarks(sources[0], run.attempt);

  const covered = embed.coveredBy !== undefined && prediction === undefined;
  const baseline = useBaseline(shown, edition.baseline);
  const measures = kind !== "assembly";
  const runnable = runner?.present !== false && !runner?.needsSignIn;
  const runsCpp = runnable && edition.language === "cpp";
  const profile = shown?.bench?.profile;
  // A learner who is looking at the tail expects to see it again after an edit, and behind a link that they share.
  const tail = kind === "benchmark" && (showsLatencies(chart) || edition.tail === true);
  const shared: Embed = tail ? { ...embed, axes: { ...embed.axes, view: "percentiles" } } : embed;
  const start = (wishes: Wishes = {}): void => {
    if (runnable) run.start(draft.inputs, { baseline: baseline.family, tail, ...wishes });
  };

  return (
    <div
      className={styles.workbench}
      ref={frame}
      data-kind={kind}
      data-playground={playground || undefined}
      onKeyDownCapture={onRunKey(start)}
      onFocus={() => setEngaged(true)}
    >
      <div className={styles.controls}>
        <Toolbar edition={edition} draft={draft} run={run} runner={runner} onRun={() => start()} />
        <OtherBuilds edition={edition} draft={draft} runner={runner} />
        <Notices needs={embed.needs} attempt={run.attempt} inputs={draft.inputs} runner={runner} onJump={setSpot} />
      </div>
      <div className={styles.code}>
        <CodePane
          edition={edition}
          files={draft.inputs.files}
          marks={marks}
          pointer={pointer}
          spot={spot}
          idle={!playground && !reached}
          onEdit={draft.edit}
          onReplace={draft.replaceFile}
        />
      </div>
      {measures && (!playground || shown?.bench || run.running) && (
        <ResultPane
          embed={embed}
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
            pointer={pointer}
            onChange={(change) => setView({ ...view, ...change })}
          />
        }
        edition={edition}
        shown={shown}
        result={baseline.result}
        attempt={run.attempt}
        sanitized={run.sanitized}
        covered={covered}
        onSimulate={runsCpp && kind === "benchmark" ? () => start({ simulate: true }) : undefined}
        profile={
          (profile ?? (runsCpp && measures)) && (
            <ProfileView
              profile={profile}
              files={shown?.inputs.files ?? []}
              onProfile={() => start({ profile: true })}
              onJump={setSpot}
            />
          )
        }
        sanitizers={
          runsCpp &&
          (measures || HAS_MAIN.test(code)) && <Sanitizers run={run} inputs={draft.inputs} onJump={setSpot} />
        }
        history={
          measures &&
          runnable && (
            <History edition={edition} runs={past} draft={draft} onCompare={(against) => start({ against })} />
          )
        }
      />
      <Links embed={shared} edition={edition} inputs={draft.inputs} view={view} runner={runner} />
    </div>
  );
}
