// The options of a multiple-choice question, each with its explanation once the answer has been marked.
import type { Answer, Question, QuestionWithoutAnswer } from "@runner/protocol/quizzes";
import type { ReactNode } from "react";
import styles from "./Quiz.module.css";

interface Props {
  question: Exclude<QuestionWithoutAnswer, { type: "number" }>;
  answer: Answer | undefined;
  /** The question with its answer, once the learner's has been marked. */
  revealed: Question | undefined;
  labelledBy: string;
}

function optionState(isCorrect: boolean, wasChosen: boolean): "correct" | "wrong" | "other" {
  if (isCorrect) return "correct";
  return wasChosen ? "wrong" : "other";
}

export function Options({ question, answer, revealed, labelledBy }: Props): ReactNode {
  const chosen = answer && "chosen" in answer ? answer.chosen : [];
  const revealedOptions = revealed && "options" in revealed ? revealed.options : [];
  return (
    <fieldset className={styles.options} disabled={answer !== undefined} aria-labelledby={labelledBy}>
      {question.options.map(({ id, text }) => {
        const revealedOption = revealedOptions.find((option) => option.id === id);
        return (
          <div
            key={id}
            className={styles.option}
            data-state={revealedOption && optionState(revealedOption.correct, chosen.includes(id))}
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
            {revealedOption && (
              <p className={styles.why}>
                <strong>{revealedOption.correct ? "Yes." : "No."}</strong>{" "}
                <span dangerouslySetInnerHTML={{ __html: revealedOption.why }} />
              </p>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
