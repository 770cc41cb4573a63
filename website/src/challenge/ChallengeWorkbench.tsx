import { INSTRUCTION_SETS } from "@runner/protocol/instructionSets";
import { instructionSetOf } from "@runner/protocol/languages";
import type { Submission, SubmissionSummary } from "@runner/protocol/learning";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { api } from "../api/client";
import { useApi } from "../api/useApi";
import { CodePane, type SourcePosition } from "../editor/CodePane";
import frame from "../experiment/Experiment.module.css";
import { Notices } from "../toolbar/Notices";
import { onRunShortcut } from "../toolbar/runShortcut";
import { ResetButtons } from "../toolbar/ResetButtons";
import toolbar from "../toolbar/Toolbar.module.css";
import { useDraft } from "../snippet/useDraft";
import { useEditorDiagnostics } from "../listing/useEditorDiagnostics";
import { formatDate } from "../forms/dates";
import { SelectField } from "../forms/fields";
import { ProblemMessage } from "../forms/ProblemMessage";
import { useAsyncAction } from "../forms/useAsyncAction";
import { ListingPane } from "../listing/ListingPane";
import { useListings } from "../listing/useListings";
import { useLinkedLineStore } from "../editor/linkedLine";
import type { ListingView } from "../snippet/listingView";
import { useListingMachine } from "../runner/useListingMachine";
import { canRun, useRunnerInfo } from "../runner/useRunnerInfo";
import { Tabs } from "../ui/Tabs";
import styles from "./Challenge.module.css";
import { gradeText } from "./GradeBadge";
import { GradingView } from "./GradingView";
import type { ChallengePageData } from "./pageData";
import { SolutionPane } from "./SolutionPane";
import { useSubmission } from "./useSubmission";

/** The learner's code, and beside it their result, its assembly or the model solution. */
export function ChallengeWorkbench({ challenge }: { challenge: ChallengePageData }): ReactNode {
  const { link, edition } = challenge;
  const draft = useDraft(`challenge/${link.name}:${edition.language}`, edition);
  const { files } = draft.inputs;
  const source = files[0]?.content ?? "";
  const runner = useRunnerInfo();
  // A submission is stored, with its date, even while no code can be run.
  const live = runner?.present === true && !runner.needsSignIn;
  const [tab, setTab] = useState("Result");
  const [jumpTarget, setJumpTarget] = useState<SourcePosition>();
  const [view, setView] = useState<ListingView>({});
  const linkedLine = useLinkedLineStore();

  const path = `challenges/${link.name}/submissions`;
  const history = useApi<SubmissionSummary[]>(live && path);
  const [chosen, choose] = useState<string>();
  const id = chosen ?? history.value?.[0]?.id;
  const followed = useSubmission(live ? id : undefined, history.reload);
  const submission = followed.value;

  const listingName = INSTRUCTION_SETS[instructionSetOf(edition.language)].listingTitle;
  const listsLive = canRun(runner) && (draft.edited || tab === listingName);
  const machine = useListingMachine(submission?.grading?.machine ?? undefined);
  const sources = useListings(edition, draft.inputs, view, listsLive, machine);
  const diagnosed = useEditorDiagnostics(sources[0], undefined);

  const { busy, problem, run } = useAsyncAction();
  const submit = (): void => {
    if (!live || busy) return;
    run(async () => {
      choose((await api<Submission>("POST", path, { source })).id);
      setTab("Result");
      history.reload();
    });
  };
  const submitted = submission && files.map(({ name }) => ({ name, content: submission.source }));

  const result = (
    <div className={styles.result}>
      {submission ? (
        <GradingView submission={submission} onRegrade={followed.regrade} onJump={setJumpTarget} />
      ) : (
        !id && <p className="aside">Make the code faster, then submit it. You can submit as often as you like.</p>
      )}
      {submission && submission.source !== source && (
        <p className="aside">The code in the editor is not this submission’s.</p>
      )}
      <ProblemMessage>{followed.problem ?? history.problem}</ProblemMessage>
      {history.value && history.value.length > 0 && (
        <div className={clsx("line", styles.history)}>
          <SelectField label="Submission" value={id} onChange={({ target }) => choose(target.value)}>
            {history.value.map((each) => (
              <option key={each.id} value={each.id}>
                {formatDate(each.at)}: {gradeText(each)}
              </option>
            ))}
          </SelectField>
          {submitted && submission?.source !== source && (
            <button
              type="button"
              className="control"
              onClick={() => draft.restore({ ...draft.inputs, files: submitted })}
            >
              Go back to its code
            </button>
          )}
        </div>
      )}
    </div>
  );
  const onChange = (change: ListingView): void => setView({ ...view, ...change });
  const tabs = [
    { name: "Result", content: result },
    {
      name: listingName,
      fills: true,
      content: <ListingPane {...{ edition, sources, view, linkedLine, onChange }} runnable={live} />,
    },
    { name: "Solution", content: <SolutionPane challenge={challenge} /> },
  ];

  return (
    <section className={frame.frame} aria-label="Your attempt" onKeyDownCapture={onRunShortcut(submit)}>
      <div className={clsx(frame.workbench, styles.bench)} data-kind="assembly">
        <div className={frame.controls}>
          <div className={toolbar.toolbar} data-without-script="hide">
            <button
              type="button"
              className={clsx("control primary", toolbar.run, styles.submit)}
              disabled={!live}
              aria-keyshortcuts="Control+Enter"
              onClick={submit}
            >
              Submit <kbd aria-hidden>Ctrl ↵</kbd>
            </button>
            <span className={styles.build}>
              {[edition.toolchain, edition.toolchains[0]?.flags, edition.flags].join(" ")}
            </span>
            <ResetButtons draft={draft} />
          </div>
          <Notices needs={undefined} outcome={undefined} inputs={draft.inputs} runner={runner} onJump={setJumpTarget} />
          <ProblemMessage>{problem}</ProblemMessage>
        </div>
        <div className={frame.code}>
          <CodePane {...{ edition, files, diagnosed, linkedLine, jumpTarget }} onEdit={draft.edit} />
        </div>
        <div className={styles.side}>
          <Tabs label="Beside your code" tabs={tabs} aside="" chosen={tab} onChoose={setTab} />
        </div>
      </div>
    </section>
  );
}
