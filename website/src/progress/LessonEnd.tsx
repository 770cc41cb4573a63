import Link from "@docusaurus/Link";
import { LANGUAGES } from "@runner/protocol/languages";
import type { Feedback } from "@runner/protocol/learning";
import { LONGEST_COMMENT } from "@runner/protocol/limits";
import type { ReactNode } from "react";
import { IS_COURSE, useSession } from "../api/session";
import type { ChallengeLink } from "../course/outline";
import { Rating } from "../forms/Rating";
import { isObject, useStored } from "../storage/stored";
import styles from "./Progress.module.css";
import { SelfRating } from "./SelfRating";

const isFeedback = (value: unknown): value is Feedback => isObject(value);

interface Props {
  lesson: string;
  challenges: ChallengeLink[];
  /** Whether the course ends here. */
  last: boolean;
}

export function LessonEnd({ lesson, challenges, last }: Props): ReactNode {
  const [feedback = {}, store] = useStored(`feedback:${lesson}`, isFeedback);
  const change = (part: Feedback): void => store({ ...feedback, ...part });
  const sent = useSession()?.account ? "Saved as you go." : "Kept until you sign in.";
  return (
    <div className={styles.end}>
      {challenges.map(({ name, path, title, summary, language }) => (
        <Link key={name} className={styles.challenge} to={path}>
          <span className="eyebrow">Challenge in {LANGUAGES[language].title}</span>
          <strong>{title} →</strong>
          <span dangerouslySetInnerHTML={{ __html: summary }} />
        </Link>
      ))}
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
        <p className="aside">
          {IS_COURSE
            ? `${sent} Your instructor sees it without your name.`
            : "This is a note to yourself. It stays in this browser."}
        </p>
        {last && <SelfRating moment="end" />}
      </section>
    </div>
  );
}
