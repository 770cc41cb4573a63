import type { RunnerInfo } from "@runner/protocol/jobs";
import type { ReactNode } from "react";
import { BuildPicker } from "./BuildPicker";
import type { EditionData } from "../snippet/experimentData";
import styles from "./Toolbar.module.css";
import type { DraftState } from "../snippet/useDraft";

interface Props {
  edition: EditionData;
  draft: DraftState;
  runner: RunnerInfo | undefined;
}

/** The further compilers and flags of a matrix, a row each. */
export function OtherBuilds({ edition, draft, runner }: Props): ReactNode {
  const { others } = draft.inputs;
  return others.map((build, at) => (
    <div key={at} className={`${styles.toolbar} ${styles.other}`}>
      <span className={styles.run}>against</span>
      <BuildPicker
        edition={edition}
        runner={runner}
        build={build}
        number={at + 2}
        onChange={(change) => draft.choose({ others: others.with(at, { ...build, ...change }) })}
      />
      <button
        type="button"
        className="control"
        aria-label={`Remove build ${at + 2}`}
        onClick={() => draft.choose({ others: others.toSpliced(at, 1) })}
      >
        Remove
      </button>
    </div>
  ));
}
