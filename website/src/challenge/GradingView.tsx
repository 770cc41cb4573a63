// Shows a submission's grade and its details, or how far its grading has got.
import type { GradingRecord } from "@runner/protocol/grades";
import type { Submission } from "@runner/protocol/learning";
import { describeProgress } from "@runner/protocol/wording/progress";
import { isUndecided } from "@runner/statistics/grades";
import type { ReactNode } from "react";
import { IS_COURSE } from "../api/session";
import type { SourcePosition } from "../editor/CodePane";
import { ActionButton } from "../forms/ActionButton";
import { formatDate } from "../forms/dates";
import styles from "./Challenge.module.css";
import { GradeBadge, gradeText } from "./GradeBadge";
import { GradingDetails } from "./GradingDetails";

const PRACTICE =
  "This was submitted after opening the model solution, so it is practice. It earns no points, unless the class’s settings allow that.";

function GradingProgress({ submission: { progress, heldUp } }: { submission: Submission }): ReactNode {
  if (heldUp) return <p>{heldUp} This submission is saved with its date, and will be graded when code can be run.</p>;
  // Until the rounds of timing start, the bar has no value, and only shows that something is happening.
  const timing = progress && "round" in progress ? progress : undefined;
  return (
    <>
      <progress aria-label="Progress" value={timing?.round} max={timing?.rounds} />
      <p className="aside">
        {progress ? describeProgress(progress) : "Waiting"}. It is saved, so you can leave this page.
      </p>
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
  onJump?: (position: SourcePosition) => void;
}

export function GradingView({ submission, onRegrade, onJump }: Props): ReactNode {
  const { grading, gradings, practice } = submission;
  // `gradings` ends with the current grading, if there is one.
  const earlier = grading ? gradings.slice(0, -1) : gradings;
  return (
    <div className={styles.grading}>
      <div role="status">
        <GradeBadge grade={grading?.grade ?? null} />
      </div>
      {IS_COURSE && practice && <p>{PRACTICE}</p>}
      {grading ? <GradingDetails grading={grading} onJump={onJump} /> : <GradingProgress submission={submission} />}
      {grading && isUndecided(grading.grade) && <ActionButton onClick={onRegrade}>Measure again</ActionButton>}
      {earlier.length > 0 && <EarlierGradings records={earlier} />}
    </div>
  );
}
