import type { Answer, NumberQuestion } from "@runner/protocol/quizzes";
import type { ReactNode } from "react";
import styles from "./Quiz.module.css";

export function NumberField({ question, answer }: { question: NumberQuestion; answer: Answer | undefined }): ReactNode {
  const { unit, tolerance, why } = question;
  return (
    <>
      <label className={styles.number}>
        <input
          className="control"
          name="answer"
          aria-label="Your answer"
          inputMode="decimal"
          autoComplete="off"
          readOnly={answer !== undefined}
          defaultValue={answer && "value" in answer ? answer.value : ""}
        />
        {unit}
      </label>
      {answer && (
        <p className={styles.why}>
          <strong>
            {`${question.answer} ${unit}`.trim()}
            {tolerance > 0 && `, give or take ${tolerance}`}.
          </strong>{" "}
          <span dangerouslySetInnerHTML={{ __html: why }} />
        </p>
      )}
    </>
  );
}
