import { SANITIZER_IDS, type SanitizerId, SANITIZERS } from "@runner/protocol/sanitizers";
import { describeProgress } from "@runner/protocol/wording/progress";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { SourcePosition } from "../editor/CodePane";
import details from "./Details.module.css";
import notices from "../ui/Notice.module.css";
import { DiagnosticLinks } from "../editor/DiagnosticLinks";
import styles from "./SanitizersTab.module.css";
import { type Inputs, sameInputs } from "../snippet/useDraft";
import type { Running } from "../runs/useRun";

const BUTTONS: Record<SanitizerId, string> = {
  address: "Check addresses",
  undefined: "Check undefined behaviour",
  thread: "Check threads",
};

interface Props {
  run: Running;
  inputs: Inputs;
  onJump: (jumpTarget: SourcePosition) => void;
}

/** Runs the code with checks compiled in, and shows what they caught. */
export function Sanitizers({ run, inputs, onJump }: Props): ReactNode {
  const { sanitized, running } = run;
  const failed = sanitized && !["ok", "cancelled"].includes(sanitized.status);
  return (
    <>
      <div className={styles.choices}>
        {SANITIZER_IDS.map((id) => (
          <p key={id}>
            <button type="button" className="control" onClick={() => run.sanitize(inputs, id)}>
              {BUTTONS[id]}
            </button>
            <small>Finds {SANITIZERS[id].looksFor}.</small>
          </p>
        ))}
      </div>
      <div role="status" className={clsx(notices.notice, failed && notices.failure)}>
        {!sanitized ? (
          running ? (
            `${describeProgress(running.progress)}…`
          ) : (
            "A sanitizer compiles checks into the code and runs it. That makes it slow, so nothing is timed."
          )
        ) : (
          <>
            {sanitized.status === "ok"
              ? `✓ ${SANITIZERS[sanitized.sanitizer].title} found nothing. It sees only what this run did.`
              : sanitized.message}
            {!sameInputs(sanitized.inputs, inputs) && <em> You have made changes since.</em>}
            <DiagnosticLinks
              errors={sanitized.diagnostics.filter(({ severity }) => severity === "error")}
              onJump={onJump}
            />
          </>
        )}
      </div>
      {failed && sanitized.output && <pre className={details.output}>{sanitized.output}</pre>}
    </>
  );
}
