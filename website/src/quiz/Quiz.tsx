import type { Session } from "@runner/protocol/accounts";
import type { Answer, Question } from "@runner/protocol/quizzes";
import { readNumber } from "@runner/quizzes/numbers";
import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { SignInLink } from "../account/SignInLink";
import { useSession } from "../api/session";
import { useStore } from "../storage/store";
import { useStored } from "../storage/stored";
import { queuedAnswers } from "../sync/outbox";
import { canSend, syncProblem } from "../sync/sync";
import { NumberField } from "./NumberField";
import { Options } from "./Options";
import { type Asked, isReply, type Standing, standingOf } from "./questionState";
import styles from "./Quiz.module.css";
import { useAnswer } from "./useAnswer";

const KINDS: Record<Question["type"], string> = {
  prediction: "Predict",
  single: "Choose one",
  multiple: "Choose all that apply",
  number: "Work it out",
};
const NEWS: Record<Standing["state"], ReactNode> = {
  open: "",
  correct: "✓ Right.",
  incorrect: "✗ Not quite.",
  skipped: "Skipped.",
  changed: "This question has changed since you answered it.",
  lost: "The server lost your answer when it was restored from a backup. Please answer again.",
  sending: "Marking…",
  "sign-in": (
    <>
      Kept. <SignInLink /> to have it marked.
    </>
  ),
};

/** The question's texts are HTML that was made from the lesson's Markdown. */
export function Quiz({ answerKey, ...asked }: Asked & { answerKey: string }): ReactNode {
  const { question } = asked;
  const heading = useId();
  const [stored, store] = useAnswer(answerKey, asked.wording);
  const [reply] = useStored(`marked:${answerKey}`, isReply);
  const offline = useStore(syncProblem, "") !== "";
  const [problem, setProblem] = useState("");
  const [retrying, setRetrying] = useState(false);
  const standing = standingOf(asked, retrying ? undefined : stored, reply);
  const session = useSession();
  const onItsWay = (known: Session): boolean => canSend(known) && queuedAnswers().some(({ key }) => key === answerKey);
  const state =
    standing.state === "sending" && session?.account === null && !onItsWay(session) ? "sign-in" : standing.state;
  const answer = ["open", "changed", "lost"].includes(state) ? undefined : stored;
  const revealed = "revealed" in standing ? standing.revealed : undefined;

  const give = (given: Answer): void => {
    setRetrying(false);
    store(given);
  };
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    setProblem("");
    if (answer) return setRetrying(state !== "sending");
    const given = new FormData(event.currentTarget).getAll("answer") as string[];
    if (question.type !== "number")
      return given.length > 0 ? give({ chosen: given }) : setProblem("Choose an answer first.");
    const reading = readNumber(given[0] ?? "", question.unit);
    return "value" in reading ? give(reading) : setProblem(reading.problem);
  };

  const predicting = question.type === "prediction";
  const news = state === "sending" && offline ? "Kept. It will be marked when the server answers." : NEWS[state];
  const shown = { answer, revealed };
  return (
    <form
      id={`question-${question.id}`}
      className={styles.quiz}
      data-type={question.type}
      aria-labelledby={heading}
      onSubmit={submit}
    >
      <span className="eyebrow">{KINDS[question.type]}</span>
      <p id={heading} className={styles.question} dangerouslySetInnerHTML={{ __html: question.question }} />
      {question.type === "number" ? (
        <NumberField key={JSON.stringify(answer)} unit={question.unit} {...shown} />
      ) : (
        <Options key={JSON.stringify(answer)} question={question} labelledBy={heading} {...shown} />
      )}
      <div className={styles.actions} data-without-script="hide">
        <button className={answer ? "control" : "control primary"} aria-disabled={state === "sending"}>
          {state === "sign-in" ? "Change" : answer ? "Try again" : predicting ? "Lock it in" : "Check"}
        </button>
        {predicting && !answer && (
          <button type="button" className="control" onClick={() => give({ skipped: true })}>
            Skip
          </button>
        )}
        <strong role="status" data-mark={state}>
          {problem || news}
        </strong>
      </div>
    </form>
  );
}
