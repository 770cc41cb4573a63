import type { RunnerInfo } from "@runner/protocol/jobs";
import { MOST_BUILDS } from "@runner/protocol/limits";
import { describeProgress } from "@runner/protocol/wording/progress";
import type { ReactNode } from "react";
import { MachinePicker } from "../runner/MachinePicker";
import { BuildPicker } from "./BuildPicker";
import { ResetButtons } from "./ResetButtons";
import type { EditionData } from "../snippet/experimentData";
import styles from "./Toolbar.module.css";
import type { DraftState } from "../snippet/useDraft";
import type { Running } from "../runs/useRun";

interface Props {
  edition: EditionData;
  draft: DraftState;
  run: Running;
  runner: RunnerInfo | undefined;
  onRun: () => void;
}

export function Toolbar({ edition, draft, run, runner, onRun }: Props): ReactNode {
  const { toolchain, flags, others } = draft.inputs;
  const progress = run.running?.progress;
  const addBuild = (): void => {
    const used = [toolchain, ...others.map((build) => build.toolchain)];
    const unused = edition.toolchains.find(({ id }) => !used.includes(id) && runner?.installed.includes(id));
    draft.choose({ others: [...others, { toolchain: unused?.id ?? toolchain, flags }] });
  };
  return (
    <div className={styles.toolbar} data-without-script="hide">
      <button
        type="button"
        className={`control primary ${styles.run}`}
        disabled={runner?.present === false || runner?.needsSignIn}
        aria-keyshortcuts="Control+Enter"
        onClick={progress ? run.cancel : onRun}
      >
        {progress ? "Cancel" : "Run"}
        {!progress && <kbd aria-hidden>Ctrl ↵</kbd>}
      </button>
      <BuildPicker edition={edition} runner={runner} build={draft.inputs} number={1} onChange={draft.choose} />
      <MachinePicker runner={runner} />
      {runner?.present !== false && (
        <button
          type="button"
          className="control"
          title="Compare the same code under another compiler or other flags"
          disabled={others.length + 1 >= MOST_BUILDS}
          onClick={addBuild}
        >
          Add a build
        </button>
      )}
      <div className={styles.progress}>
        {progress && (
          <>
            <progress
              aria-label="Progress"
              {...("round" in progress && { value: progress.round, max: progress.rounds })}
            />
            <span>{describeProgress(progress)}</span>
          </>
        )}
      </div>
      <ResetButtons draft={draft} />
    </div>
  );
}
