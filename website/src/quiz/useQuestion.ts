// Holds the state of one question on a page: the learner's answer, and what has come of it.
import type { Session } from "@runner/protocol/accounts";
import type { Answer } from "@runner/protocol/quizzes";
import { useState } from "react";
import { useSession } from "../api/session";
import { useStored } from "../storage/stored";
import { queuedAnswers } from "../sync/outbox";
import { MARKED } from "../sync/storedNames";
import { canSend } from "../sync/sync";
import { isMarkingResult, type PageQuestion, type QuestionState, type QuestionStatus, statusOf } from "./questionState";
import { useAnswer } from "./useAnswer";

const NEEDS_ANSWER: QuestionState[] = ["open", "changed", "lost"];

interface QuestionControls extends QuestionStatus {
  /** Undefined while the question is waiting for one. */
  answer: Answer | undefined;
  submitAnswer(answer: Answer): void;
  /** Opens the question again. The stored answer stays until another is given. */
  tryAgain(): void;
}

/** Whether nobody is signed in, and the answer will not be sent until somebody is. */
function waitsForSignIn(session: Session | undefined, answerKey: string): boolean {
  if (!session || session.account) return false;
  const isOnItsWay = canSend(session) && queuedAnswers().some(({ key }) => key === answerKey);
  return !isOnItsWay;
}

export function useQuestion(answerKey: string, onPage: PageQuestion): QuestionControls {
  const [storedAnswer, storeAnswer] = useAnswer(answerKey, onPage.wording);
  const [result] = useStored(MARKED + answerKey, isMarkingResult);
  const [tryingAgain, setTryingAgain] = useState(false);
  const session = useSession();

  const status = statusOf(onPage, tryingAgain ? undefined : storedAnswer, result);
  const state = status.state === "sending" && waitsForSignIn(session, answerKey) ? "sign-in" : status.state;
  return {
    state,
    revealed: status.revealed,
    answer: NEEDS_ANSWER.includes(state) ? undefined : storedAnswer,
    submitAnswer: (answer) => {
      setTryingAgain(false);
      storeAnswer(answer);
    },
    tryAgain: () => setTryingAgain(true),
  };
}
