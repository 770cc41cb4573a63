// One submission in an instructor's table, which opens to show its code and its grading.
import { DEFAULT_LANGUAGE, type LanguageId } from "@runner/protocol/languages";
import type { ClassDetails, ClassSubmission } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { GradeBadge } from "../challenge/GradeBadge";
import { GradingView } from "../challenge/GradingView";
import { SourceView } from "../challenge/SourceView";
import { useSubmission } from "../challenge/useSubmission";
import type { Outline } from "../course/outline";
import { formatDate } from "../forms/dates";
import { WhenLoaded } from "../forms/WhenLoaded";
import styles from "./Teaching.module.css";

export const SUBMISSION_HEADINGS = ["Student", "Challenge", "Submitted", "Result", ""];

function CodeAndGrading({
  id,
  language,
  onGraded,
}: {
  id: string;
  language: LanguageId;
  onGraded: () => void;
}): ReactNode {
  const fetched = useSubmission(id, onGraded);
  return (
    <WhenLoaded from={fetched}>
      {(submission) => (
        <div className={styles.submission}>
          <SourceView name="the submission" source={submission.source} language={language} />
          <GradingView submission={submission} onRegrade={fetched.regrade} />
        </div>
      )}
    </WhenLoaded>
  );
}

interface Props {
  submission: ClassSubmission;
  details: ClassDetails;
  outline: Outline;
  isOpen: boolean;
  onToggle: () => void;
  onGraded: () => void;
}

export function SubmissionRow({ submission, details, outline, isOpen, onToggle, onGraded }: Props): ReactNode {
  // The challenge may have been taken out of the course since.
  const challenge = outline.challenges.find(({ name }) => name === submission.challenge);
  const assignment = details.assignments.find(
    ({ kind, name }) => kind === "challenge" && name === submission.challenge,
  );
  const isLate = submission.at > (assignment?.due ?? Infinity);
  const earnsNothing = submission.practice && !details.countAfterSolution;
  return (
    <>
      <tr>
        <th scope="row">{submission.student}</th>
        <td>{challenge?.title ?? submission.challenge}</td>
        <td>
          {formatDate(submission.at)} {isLate && <small>late</small>}
        </td>
        <td>
          <GradeBadge {...submission} />{" "}
          {submission.afterSolution && <small>after opening the solution{earnsNothing && ", so no points"}</small>}
        </td>
        <td>
          <button type="button" className="control" aria-expanded={isOpen} onClick={onToggle}>
            {isOpen ? "Close" : "Open"}
          </button>
        </td>
      </tr>
      {isOpen && (
        <tr>
          <td colSpan={SUBMISSION_HEADINGS.length}>
            <CodeAndGrading id={submission.id} language={challenge?.language ?? DEFAULT_LANGUAGE} onGraded={onGraded} />
          </td>
        </tr>
      )}
    </>
  );
}
