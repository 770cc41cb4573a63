import type { RunnerInfo } from "@runner/protocol/jobs";
import { missingLibraries, type Needs, unmetNeeds } from "@runner/protocol/needs";
import type { Status } from "@runner/protocol/results";
import clsx from "clsx";
import type { ReactNode } from "react";
import { SignInLink } from "../account/SignInLink";
import type { SourcePosition } from "../editor/CodePane";
import { useExplorer } from "../runner/useExplorer";
import { useStore } from "../storage/store";
import { storageFailed } from "../storage/stored";
import styles from "../ui/Notice.module.css";
import { DiagnosticLinks } from "../editor/DiagnosticLinks";
import { type Inputs, isExplorerToolchain, sameInputs } from "../snippet/useDraft";
import type { Attempt } from "../runs/useRun";

const TITLES: Record<Exclude<Status, "ok">, string> = {
  "compile-error": "Compile error",
  "no-benchmarks": "Nothing to measure",
  crashed: "Crashed",
  "time-limit": "Out of time",
  "memory-limit": "Out of memory",
  "output-limit": "Too much output",
  "process-limit": "Too many threads",
  rejected: "Not run",
  cancelled: "Cancelled",
  busy: "The runner is busy",
  unavailable: "Cannot run",
};
const ERRORS_LISTED = 4;

interface Props {
  needs: Needs | undefined;
  outcome: Attempt | undefined;
  inputs: Inputs;
  runner: RunnerInfo | undefined;
  onJump: (jumpTarget: SourcePosition) => void;
}

/** Whatever stands between the learner and a result. */
export function Notices({ needs, outcome, inputs, runner, onJump }: Props): ReactNode {
  const unsaved = useStore(storageFailed, false);
  const explorer = useExplorer(runner);
  const errors = outcome?.diagnostics.filter(({ severity }) => severity === "error").slice(0, ERRORS_LISTED) ?? [];
  const lacking = needs && runner?.machine ? unmetNeeds(needs, runner.machine) : [];
  const compiles = !needs || !runner?.machine || missingLibraries(needs, runner.machine).length === 0;
  const absent = [inputs, ...inputs.others]
    .map(({ toolchain }) => toolchain)
    .filter((id) => runner?.present && !runner.problem && !isExplorerToolchain(id) && !runner.installed.includes(id));
  const detail = errors.length > 0 && !outcome?.cause ? "" : outcome?.message;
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
      {lacking.length > 0 && (
        <p className={styles.notice}>
          <strong>This experiment needs {lacking.join(", ")},</strong> which the runner’s machine lacks. Its recording
          is shown instead. {compiles && "You can still edit it and read its assembly."}
        </p>
      )}
      {inputs.others.length > 0 && absent.length > 0 && !outcome && (
        <p className={styles.notice}>
          To rerun every build, the runner’s machine needs more compilers. In its clone of Hotpath, run{" "}
          <code>npm run hotpath -- toolchains install {[...new Set(absent)].join(" ")}</code>
        </p>
      )}
      {explorer?.problem && <p className={styles.notice}>{explorer.problem}</p>}
      {unsaved && (
        <p className={styles.notice}>
          This browser is refusing to store your edits. Copy them before you close the tab. If its storage is full,
          discarding earlier edits makes room.
        </p>
      )}
      {outcome && outcome.status !== "ok" && (
        <div role="alert" className={clsx(styles.notice, outcome.status !== "cancelled" && styles.failure)}>
          <strong>{TITLES[outcome.status]}.</strong> {outcome.status !== "cancelled" && detail}
          {!sameInputs(outcome.inputs, inputs) && <em> You have made changes since.</em>}
          <DiagnosticLinks errors={errors} onJump={onJump} />
        </div>
      )}
    </>
  );
}
