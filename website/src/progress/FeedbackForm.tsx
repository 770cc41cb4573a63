// Asks the learner to rate a lesson and comment on it. Each change is stored at once.
import type { Feedback } from "@runner/protocol/learning";
import { LONGEST_COMMENT } from "@runner/protocol/limits";
import type { ReactNode } from "react";
import { IS_COURSE, useSession } from "../api/session";
import { Rating } from "../forms/Rating";
import { isObject, useStored } from "../storage/stored";
import styles from "./Progress.module.css";
import { SelfRating } from "./SelfRating";

const isFeedback = (value: unknown): value is Feedback => isObject(value);

function whereItGoes(signedIn: boolean): string {
  if (!IS_COURSE) return "This is a note to yourself. It stays in this browser.";
  const saving = signedIn ? "Saved as you go." : "Kept until you sign in.";
  return `${saving} Your instructor sees it without your name.`;
}

export function FeedbackForm({ lesson, isLastLesson }: { lesson: string; isLastLesson: boolean }): ReactNode {
  const [feedback = {}, storeFeedback] = useStored(`feedback:${lesson}`, isFeedback);
  const change = (part: Feedback): void => storeFeedback({ ...feedback, ...part });
  const signedIn = Boolean(useSession()?.account);
  return (
    <section className={styles.card} aria-label="How was this lesson?" data-without-script="hide">
      <span className="eyebrow">How was this lesson?</span>
      <Rating
        question="Depth"
        ends={["Shallow", "Thorough"]}
        value={feedback.depth}
        onChange={(depth) => change({ depth })}
      />
      <Rating
        question="Clarity"
        ends={["Confusing", "Clear"]}
        value={feedback.clarity}
        onChange={(clarity) => change({ clarity })}
      />
      <label className={styles.comment}>
        Comment, if you like
        <textarea
          className="control"
          maxLength={LONGEST_COMMENT}
          value={feedback.comment ?? ""}
          onChange={({ target }) => change({ comment: target.value })}
        />
      </label>
      <p className="aside">{whereItGoes(signedIn)}</p>
      {isLastLesson && <SelfRating moment="end" />}
    </section>
  );
}
