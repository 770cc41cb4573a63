// The Sanitizers tab: runs the code with checks compiled in, and shows what they caught.
import { SANITIZER_IDS, type SanitizerId, SANITIZERS } from "@runner/protocol/sanitizers";
import { describeProgress } from "@runner/protocol/wording/progress";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { SourcePosition } from "../editor/CodePane";
import { DiagnosticLinks } from "../editor/DiagnosticLinks";
import type { RunControls } from "../runs/useRun";
import { type Inputs, sameInputs } from "../snippet/inputs";
import noticeStyles from "../ui/Notice.module.css";
import { OutputTab } from "./OutputTab";
import styles from "./SanitizersTab.module.css";

const BUTTON_LABELS: Record<SanitizerId, string> = {
  address: "Check addresses",
  undefined: "Check undefined behaviour",
  thread: "Check threads",
};

interface Props {
  run: RunControls;
  inputs: Inputs;
  onJump: (position: SourcePosition) => void;
}

function SanitizerStatus({ run: { sanitizerOutcome: outcome, running }, inputs, onJump }: Props): ReactNode {
  if (!outcome) {
    if (running) return `${describeProgress(running.progress)}…`;
    return "A sanitizer compiles checks into the code and runs it. That makes it slow, so nothing is timed.";
  }
  const nothingFound = `✓ ${SANITIZERS[outcome.sanitizer].title} found nothing. It sees only what this run did.`;
  const errors = outcome.diagnostics.filter(({ severity }) => severity === "error");
  return (
    <>
      {outcome.status === "ok" ? nothingFound : outcome.message}
      {!sameInputs(outcome.inputs, inputs) && <em> You have made changes since.</em>}
      <DiagnosticLinks errors={errors} onJump={onJump} />
    </>
  );
}

export function SanitizersTab({ run, inputs, onJump }: Props): ReactNode {
  const outcome = run.sanitizerOutcome;
  const failed = outcome !== undefined && outcome.status !== "ok" && outcome.status !== "cancelled";
  return (
    <>
      <div className={styles.choices}>
        {SANITIZER_IDS.map((id) => (
          <p key={id}>
            <button type="button" className="control" onClick={() => run.startSanitizer(inputs, id)}>
              {BUTTON_LABELS[id]}
            </button>
            <small>Finds {SANITIZERS[id].looksFor}.</small>
          </p>
        ))}
      </div>
      <div role="status" className={clsx(noticeStyles.notice, failed && noticeStyles.failure)}>
        <SanitizerStatus run={run} inputs={inputs} onJump={onJump} />
      </div>
      {failed && outcome.output && <OutputTab output={outcome.output} />}
    </>
  );
}
