import type { Answer } from "@runner/protocol/quizzes";
import { IS_COURSE } from "../api/session";
import { readStored, useStored, useStoredView } from "../storage/stored";
import { giveAnswer } from "../sync/ownerChange";
import { sync } from "../sync/sync";
import { isAnswer } from "./questionState";

/** In a course the answer also goes to the server, to be marked as the answer to that `wording`. */
export function useAnswer(key: string, wording?: string): [Answer | undefined, (answer: Answer) => void] {
  const [stored, store] = useStored(`answer:${key}`, isAnswer);
  const give = (answer: Answer): void => {
    if (!IS_COURSE) return store(answer);
    giveAnswer(key, answer, wording);
    void sync();
  };
  return [stored, give];
}

/** Those of the questions that have been answered or skipped. */
export function useAnswered(keys: readonly string[]): Set<string> {
  return new Set(useStoredView(() => keys.filter((key) => readStored(`answer:${key}`, isAnswer)), []));
}
