import type { RunnerInfo } from "@runner/protocol/jobs";
import { describeProgress } from "@runner/protocol/wording";
import type { ReactNode } from "react";
import type { EmbeddedEdition } from "./embed";
import styles from "./Toolbar.module.css";
import type { Drafting } from "./useDraft";
import type { Running } from "./useRun";

interface Props {
  edition: EmbeddedEdition;
  draft: Drafting;
  run: Running;
  runner: RunnerInfo | undefined;
  onRun: () => void;
}

export function Toolbar({ edition, draft, run, runner, onRun }: Props): ReactNode {
  const { toolchain, flags } = draft.inputs;
  const progress = run.running?.progress;
  const defaults = edition.toolchains.find(({ id }) => id === toolchain)?.flags;
  const missing = (id: string): boolean => runner?.present === true && !runner.installed.includes(id);
  const offered = edition.toolchains.filter(
    ({ id }) => runner?.present !== false || id in edition.recordings || id === toolchain,
  );
  return (
    <div className={styles.toolbar} data-without-script="hide">
      <button
        type="button"
        className={`control primary ${styles.run}`}
        disabled={runner?.present === false}
        aria-keyshortcuts="Control+Enter"
        onClick={progress ? run.cancel : onRun}
      >
        {progress ? "Cancel" : "Run"}
        {!progress && <kbd aria-hidden>Ctrl ↵</kbd>}
      </button>
      <select
        className="control"
        aria-label="Compiler"
        value={toolchain}
        onChange={(event) => draft.choose({ toolchain: event.target.value })}
      >
        {offered.map(({ id }) => (
          <option key={id} value={id}>
            {missing(id) ? `${id} (not installed)` : id}
          </option>
        ))}
      </select>
      <label className={`control ${styles.flags}`}>
        {defaults && <span>{defaults}</span>}
        <input
          aria-label="Flags"
          value={flags}
          placeholder={defaults ? "more flags" : "JVM flags"}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          onChange={(event) => draft.choose({ flags: event.target.value })}
        />
      </label>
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
      {draft.undoReset && (
        <button type="button" className="control" onClick={draft.undoReset}>
          {draft.edited ? "Swap with earlier edit" : "Undo reset"}
        </button>
      )}
      <button type="button" className="control" disabled={!draft.edited} onClick={draft.reset}>
        Reset
      </button>
    </div>
  );
}
