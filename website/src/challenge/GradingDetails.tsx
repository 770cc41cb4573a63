// Explains a finished grading: the speed-up that was measured, or the errors or the wrong answer that prevented one.
import type { Grading } from "@runner/protocol/grades";
import { describeTiming } from "@runner/protocol/wording/grades";
import { describeMachine } from "@runner/protocol/wording/machines";
import { formatTime } from "@runner/protocol/wording/numbers";
import type { ReactNode } from "react";
import type { SourcePosition } from "../editor/CodePane";
import { DiagnosticLinks } from "../editor/DiagnosticLinks";
import styles from "./Challenge.module.css";
import { SpeedupMeter } from "./SpeedupMeter";

const MOST_ERRORS_SHOWN = 4;
/** Matches the name of the learner's file in any language, and none of the challenge's own files. */
const LEARNERS_FILE = /^snippet\./i;

const TOO_CLOSE =
  "It was measured again, and its interval still takes in the pass mark. This is not a fail. Measure once more, or make it a little faster.";
const TOO_BUSY = "This is not a fail. Measure it again when the machine is quieter, and it will keep its date.";

interface Props {
  grading: Grading;
  /** Moves the editor's cursor. Without it, errors are not shown as links. */
  onJump?: ((position: SourcePosition) => void) | undefined;
}

function Summary({ grading: { message, timing, diagnostics }, onJump }: Props): ReactNode {
  const errors = diagnostics.filter(({ severity, file }) => severity === "error" && LEARNERS_FILE.test(file));
  if (onJump && errors.length > 0)
    return <DiagnosticLinks errors={errors.slice(0, MOST_ERRORS_SHOWN)} onJump={onJump} />;
  return <p>{timing ? describeTiming(timing) : message}</p>;
}

/** Without a timing, the summary has shown the grading's message already. */
function whyUnclear({ timing, message }: Grading): string {
  if (!timing) return TOO_BUSY;
  return timing.busy ? `${message} ${TOO_BUSY}` : TOO_CLOSE;
}

function Transcript({ title, text }: { title: string; text: string | null }): ReactNode {
  if (text === null) return null;
  return (
    <figure className={styles.transcript}>
      <figcaption>{title}</figcaption>
      <pre>{text}</pre>
    </figure>
  );
}

export function GradingDetails({ grading, onJump }: Props): ReactNode {
  const { grade, timing, failing, machine, output } = grading;
  // A timing without `busy` was stored by a method of grading that took medians.
  const statistic = timing?.busy === undefined ? "medians" : "averages";
  return (
    <>
      <Summary grading={grading} onJump={onJump} />
      {timing && <SpeedupMeter timing={timing} />}
      {grade === "unclear" && <p>{whyUnclear(grading)}</p>}
      {timing && machine && (
        <p className="aside">
          The original took {formatTime(timing.originalNs)}, and this {formatTime(timing.attemptNs)}: {statistic} of{" "}
          {timing.rounds} rounds in turns, on {describeMachine(machine)}. The interval is 95%.
        </p>
      )}
      {failing && (
        <>
          <Transcript title="Given" text={failing.given} />
          <Transcript title="The original’s answer" text={failing.expected} />
          <Transcript title="This code’s answer" text={failing.got} />
        </>
      )}
      {output && (
        <details className={styles.transcript}>
          <summary>Output</summary>
          <pre>{output}</pre>
        </details>
      )}
    </>
  );
}
