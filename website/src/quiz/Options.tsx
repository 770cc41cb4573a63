import type { Answer, ChoiceQuestion } from "@runner/protocol/quizzes";
import type { ReactNode } from "react";
import styles from "./Quiz.module.css";

interface Props {
  question: ChoiceQuestion;
  answer: Answer | undefined;
  labelledBy: string;
}

export function Options({ question, answer, labelledBy }: Props): ReactNode {
  const chosen = answer && "chosen" in answer ? answer.chosen : [];
  return (
    <fieldset className={styles.options} disabled={answer !== undefined} aria-labelledby={labelledBy}>
      {question.options.map(({ id, text, correct, why }) => (
        <div
          key={id}
          className={styles.option}
          data-state={answer && (correct ? "correct" : chosen.includes(id) ? "wrong" : "other")}
        >
          <label>
            <input
              type={question.type === "multiple" ? "checkbox" : "radio"}
              name="answer"
              value={id}
              defaultChecked={chosen.includes(id)}
            />
            <span dangerouslySetInnerHTML={{ __html: text }} />
            {chosen.includes(id) && <small className={styles.yours}>Your answer</small>}
          </label>
          {answer && (
            <p className={styles.why}>
              <strong>{correct ? "Yes." : "No."}</strong> <span dangerouslySetInnerHTML={{ __html: why }} />
            </p>
          )}
        </div>
      ))}
    </fieldset>
  );
}
