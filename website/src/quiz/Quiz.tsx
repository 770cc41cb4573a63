import type { Question } from "@runner/protocol/quizzes";
import { type Mark, mark } from "@runner/quizzes/marking";
import { readNumber } from "@runner/quizzes/numbers";
import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { NumberField } from "./NumberField";
import { Options } from "./Options";
import styles from "./Quiz.module.css";
import { useAnswer } from "./useAnswer";

const KINDS: Record<Question["type"], string> = {
  prediction: "Predict",
  single: "Choose one",
  multiple: "Choose all that apply",
  number: "Work it out",
};
const MARKS: Record<Mark, string> = { correct: "✓ Right.", incorrect: "✗ Not quite.", skipped: "Skipped." };

/** The question's texts are HTML that the site's build made from the lesson's Markdown. */
export function Quiz({ question, answerKey }: { question: Question; answerKey: string }): ReactNode {
  const heading = useId();
  const [stored, store] = useAnswer(answerKey);
  const [problem, setProblem] = useState("");
  const [tries, setTries] = useState(0);
  const result = stored && mark(question, stored);
  const answer = result && stored;

  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    setProblem("");
    if (answer) {
      store(undefined);
      return setTries(tries + 1);
    }
    const given = new FormData(event.currentTarget).getAll("answer") as string[];
    if (question.type !== "number")
      return given.length > 0 ? store({ chosen: given }) : setProblem("Choose an answer first.");
    const reading = readNumber(given[0] ?? "", question.unit);
    return "value" in reading ? store(reading) : setProblem(reading.problem);
  };

  const predicting = question.type === "prediction";
  return (
    <form className={styles.quiz} data-type={question.type} aria-labelledby={heading} onSubmit={submit}>
      <span className="eyebrow">{KINDS[question.type]}</span>
      <p id={heading} className={styles.question} dangerouslySetInnerHTML={{ __html: question.question }} />
      {question.type === "number" ? (
        <NumberField key={`${tries}${result}`} question={question} answer={answer} />
      ) : (
        <Options key={`${tries}${result}`} question={question} answer={answer} labelledBy={heading} />
      )}
      <div className={styles.actions} data-without-script="hide">
        <button className={answer ? "control" : "control primary"}>
          {answer ? "Try again" : predicting ? "Lock it in" : "Check"}
        </button>
        {predicting && !answer && (
          <button type="button" className="control" onClick={() => store({ skipped: true })}>
            Skip
          </button>
        )}
        <strong role="status" data-mark={result}>
          {result ? MARKS[result] : problem}
        </strong>
      </div>
    </form>
  );
}
