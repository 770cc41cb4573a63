import type { Answer, Question, QuestionWithoutAnswer } from "@runner/protocol/quizzes";
import type { ReactNode } from "react";
import styles from "./Quiz.module.css";

interface Props {
  question: Exclude<QuestionWithoutAnswer, { type: "number" }>;
  answer: Answer | undefined;
  revealed: Question | undefined;
  labelledBy: string;
}

export function Options({ question, answer, revealed, labelledBy }: Props): ReactNode {
  const chosen = answer && "chosen" in answer ? answer.chosen : [];
  const truths = revealed && "options" in revealed ? revealed.options : [];
  return (
    <fieldset className={styles.options} disabled={answer !== undefined} aria-labelledby={labelledBy}>
      {question.options.map(({ id, text }) => {
        const truth = truths.find((option) => option.id === id);
        return (
          <div
            key={id}
            className={styles.option}
            data-state={truth && (truth.correct ? "correct" : chosen.includes(id) ? "wrong" : "other")}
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
            {truth && (
              <p className={styles.why}>
                <strong>{truth.correct ? "Yes." : "No."}</strong>{" "}
                <span dangerouslySetInnerHTML={{ __html: truth.why }} />
              </p>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
