// What follows every lesson: links to its challenges, and the form for feedback.
import Link from "@docusaurus/Link";
import { LANGUAGES } from "@runner/protocol/languages";
import type { ReactNode } from "react";
import type { ChallengeLink } from "../course/outline";
import { FeedbackForm } from "./FeedbackForm";
import styles from "./Progress.module.css";

interface Props {
  lesson: string;
  challenges: ChallengeLink[];
  /** Whether the course ends here. */
  last: boolean;
}

export function LessonEnd({ lesson, challenges, last }: Props): ReactNode {
  return (
    <div className={styles.end}>
      {challenges.map(({ name, path, title, summary, language }) => (
        <Link key={name} className={styles.challenge} to={path}>
          <span className="eyebrow">Challenge in {LANGUAGES[language].title}</span>
          <strong>{title} →</strong>
          <span dangerouslySetInnerHTML={{ __html: summary }} />
        </Link>
      ))}
      <FeedbackForm lesson={lesson} isLastLesson={last} />
    </div>
  );
}
