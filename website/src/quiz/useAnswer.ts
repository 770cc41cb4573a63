// Reads and stores the learner's answers to questions.
import type { Answer } from "@runner/protocol/quizzes";
import { IS_COURSE } from "../api/session";
import { readStored, useStored, useStoredView } from "../storage/stored";
import { ANSWER } from "../sync/storedNames";
import { sync } from "../sync/sync";
import { giveAnswer } from "../sync/unconfirmedAnswers";
import { isAnswer } from "./questionState";

/** In a course the answer also goes to the server, to be marked as the answer to that `wording`. */
export function useAnswer(key: string, wording?: string): [Answer | undefined, (answer: Answer) => void] {
  const [stored, store] = useStored(ANSWER + key, isAnswer);
  const storeAndSend = (answer: Answer): void => {
    giveAnswer(key, answer, wording);
    void sync();
  };
  return [stored, IS_COURSE ? storeAndSend : store];
}

/** The keys of those questions that have been answered or skipped. */
export function useAnswered(keys: readonly string[]): Set<string> {
  const answered = useStoredView(() => keys.filter((key) => readStored(ANSWER + key, isAnswer)), []);
  return new Set(answered);
}
