// The notices under the toolbar, about whatever keeps the learner from getting a result or keeping their edits.
import type { RunnerInfo } from "@runner/protocol/jobs";
import { missingLibraries, type Needs, unmetNeeds } from "@runner/protocol/needs";
import type { ReactNode } from "react";
import { SignInLink } from "../account/SignInLink";
import type { SourcePosition } from "../editor/CodePane";
import { useExplorer } from "../runner/useExplorer";
import { lacksToolchain } from "../runner/useRunnerInfo";
import type { RunOutcome } from "../runs/runResults";
import { allBuilds, type Inputs, isExplorerToolchain } from "../snippet/inputs";
import { storageFailed } from "../storage/safeLocalStorage";
import { useStore } from "../storage/store";
import styles from "../ui/Notice.module.css";
import { FailureNotice } from "./FailureNotice";

interface Props {
  needs?: Needs | undefined;
  /** How the last run ended, if there has been one. */
  outcome?: RunOutcome | undefined;
  inputs: Inputs;
  runner: RunnerInfo | undefined;
  onJump: (position: SourcePosition) => void;
}

function UnmetNeedsNotice({ needs, runner }: Pick<Props, "needs" | "runner">): ReactNode {
  if (!needs || !runner?.machine) return null;
  const unmet = unmetNeeds(needs, runner.machine);
  if (unmet.length === 0) return null;
  const stillCompiles = missingLibraries(needs, runner.machine).length === 0;
  return (
    <p className={styles.notice}>
      <strong>This experiment needs {unmet.join(", ")},</strong> which the runner’s machine lacks. Its recording is
      shown instead. {stillCompiles && "You can still edit it and read its assembly."}
    </p>
  );
}

function MissingCompilersNotice({ inputs, runner }: Pick<Props, "inputs" | "runner">): ReactNode {
  if (inputs.others.length === 0) return null;
  const toolchains = new Set(allBuilds(inputs).map(({ toolchain }) => toolchain));
  const missing = [...toolchains].filter((id) => !isExplorerToolchain(id) && lacksToolchain(runner, id));
  if (missing.length === 0) return null;
  return (
    <p className={styles.notice}>
      To rerun every build, the runner’s machine needs more compilers. In its clone of Hotpath, run{" "}
      <code>npm run hotpath -- toolchains install {missing.join(" ")}</code>
    </p>
  );
}

export function Notices({ needs, outcome, inputs, runner, onJump }: Props): ReactNode {
  const editsAreUnsaved = useStore(storageFailed, false);
  const explorer = useExplorer(runner);
  return (
    <>
      {runner?.present === false && (
        <p className={styles.notice}>
          This copy of the course has no runner, so it shows recorded results. To run your edits, clone Hotpath on Linux
          and run <code>npm start</code>.
        </p>
      )}
      {runner?.needsSignIn && (
        <p className={styles.notice}>
          <SignInLink /> to run code. Your edits are kept.
        </p>
      )}
      {runner?.problem && !outcome && (
        <p className={styles.notice}>
          <strong>Code cannot be run yet.</strong> {runner.problem}
        </p>
      )}
      <UnmetNeedsNotice needs={needs} runner={runner} />
      {!outcome && <MissingCompilersNotice inputs={inputs} runner={runner} />}
      {explorer?.problem && <p className={styles.notice}>{explorer.problem}</p>}
      {editsAreUnsaved && (
        <p className={styles.notice}>
          This browser is refusing to store your edits. Copy them before you close the tab. If its storage is full,
          discarding earlier edits makes room.
        </p>
      )}
      {outcome && <FailureNotice outcome={outcome} inputs={inputs} onJump={onJump} />}
    </>
  );
}
