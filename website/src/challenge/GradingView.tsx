import type { Grading, GradingRecord, Timing } from "@runner/protocol/grades";
import type { Submission } from "@runner/protocol/learning";
import { describeTiming } from "@runner/protocol/wording/grades";
import { describeMachine } from "@runner/protocol/wording/machines";
import { formatTime } from "@runner/protocol/wording/numbers";
import { describeProgress } from "@runner/protocol/wording/progress";
import { isUndecided } from "@runner/statistics/grades";
import type { ReactNode } from "react";
import { IS_COURSE } from "../api/session";
import type { SourcePosition } from "../editor/CodePane";
import { DiagnosticLinks } from "../editor/DiagnosticLinks";
import { ActionButton } from "../forms/ActionButton";
import { formatDate } from "../forms/dates";
import styles from "./Challenge.module.css";
import { GradeBadge, gradeText } from "./GradeBadge";

const TOO_CLOSE =
  "It was measured again, and its interval still takes in the pass mark. This is not a fail. Measure once more, or make it a little faster.";
const TOO_BUSY = "This is not a fail. Measure it again when the machine is quieter, and it will keep its date.";
const PRACTICE =
  "This was submitted after opening the model solution, so it is practice. It earns no points, unless the class’s settings allow that.";

/** The speed-up and its interval, on a line with the two goals. */
function Meter({ timing }: { timing: Timing }): ReactNode {
  const { speedup, low, high, pass, stretch } = timing;
  const from = Math.min(low, 1) / 1.25;
  const to = Math.max(high, stretch) * 1.25;
  const place = (factor: number): number => (100 * Math.log(factor / from)) / Math.log(to / from);
  return (
    <div className={styles.meter} aria-hidden>
      {Object.entries({ original: 1, pass, stretch }).map(([name, factor]) => (
        <span key={name} data-goal={name} style={{ left: `${place(factor)}%` }}>
          {name} {factor}x
        </span>
      ))}
      <i style={{ left: `${place(low)}%`, right: `${100 - place(high)}%` }} />
      <b style={{ left: `${place(speedup)}%` }} />
    </div>
  );
}

function MeasuredBuild({
  grading,
  onJump,
}: {
  grading: Grading;
  onJump?: ((jumpTarget: SourcePosition) => void) | undefined;
}): ReactNode {
  const { grade, message, timing, failing, machine, output, diagnostics } = grading;
  const errors = diagnostics.filter(({ severity, file }) => severity === "error" && /^snippet\./i.test(file));
  const listed = onJump && errors.length > 0;
  const parts = failing && {
    Given: failing.given,
    "The original’s answer": failing.expected,
    "This code’s answer": failing.got,
  };
  return (
    <>
      {listed ? (
        <DiagnosticLinks errors={errors.slice(0, 4)} onJump={onJump} />
      ) : (
        <p>{timing ? describeTiming(timing) : message}</p>
      )}
      {timing && <Meter timing={timing} />}
      {grade === "unclear" && timing && <p>{timing.busy ? `${message} ${TOO_BUSY}` : TOO_CLOSE}</p>}
      {grade === "unclear" && !timing && <p>{TOO_BUSY}</p>}
      {timing && machine && (
        <p className="aside">
          The original took {formatTime(timing.originalNs)}, and this {formatTime(timing.attemptNs)}:{" "}
          {timing.busy === undefined ? "medians" : "averages"} of {timing.rounds} rounds in turns, on{" "}
          {describeMachine(machine)}. The interval is 95%.
        </p>
      )}
      {Object.entries(parts ?? {}).map(
        ([title, text]) =>
          text !== null && (
            <figure key={title} className={styles.transcript}>
              <figcaption>{title}</figcaption>
              <pre>{text}</pre>
            </figure>
          ),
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

function EarlierGradings({ records }: { records: GradingRecord[] }): ReactNode {
  return (
    <details className={styles.transcript}>
      <summary>Earlier gradings ({records.length})</summary>
      <ol>
        {records.map((record, index) => (
          <li key={index}>
            {record.at !== null && `${formatDate(record.at)}: `}
            {gradeText(record)}
          </li>
        ))}
      </ol>
    </details>
  );
}

interface Props {
  submission: Submission;
  onRegrade: () => Promise<unknown>;
  onJump?: (jumpTarget: SourcePosition) => void;
}

export function GradingView({ submission, onRegrade, onJump }: Props): ReactNode {
  const { grading, gradings, practice, progress, heldUp } = submission;
  const earlier = grading ? gradings.slice(0, -1) : gradings;
  return (
    <div className={styles.grading}>
      <div role="status">
        <GradeBadge grade={grading?.grade ?? null} />
      </div>
      {IS_COURSE && practice && <p>{PRACTICE}</p>}
      {grading ? (
        <MeasuredBuild grading={grading} onJump={onJump} />
      ) : heldUp ? (
        <p>{heldUp} This submission is saved with its date, and will be graded when code can be run.</p>
      ) : (
        <>
          <progress
            aria-label="Progress"
            {...(progress && "round" in progress && { value: progress.round, max: progress.rounds })}
          />
          <p className="aside">
            {progress ? describeProgress(progress) : "Waiting"}. It is saved, so you can leave this page.
          </p>
        </>
      )}
      {grading && isUndecided(grading.grade) && <ActionButton onClick={onRegrade}>Measure again</ActionButton>}
      {earlier.length > 0 && <EarlierGradings records={earlier} />}
    </div>
  );
}
