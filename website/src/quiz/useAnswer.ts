import type { Answer } from "@runner/protocol/quizzes";
import { isObject, usePresence, useStored } from "../storage/stored";

function isAnswer(answer: unknown): answer is Answer {
  if (!isObject(answer)) return false;
  const { chosen, value, skipped } = answer;
  return (
    skipped === true ||
    typeof value === "number" ||
    (Array.isArray(chosen) && chosen.every((id) => typeof id === "string"))
  );
}

export function useAnswer(key: string): [Answer | undefined, (answer: Answer | undefined) => void] {
  return useStored(`answer:${key}`, isAnswer);
}

/** Those of the questions that have been answered or skipped. */
export function useAnswered(keys: readonly string[]): Set<string> {
  const marks = usePresence(
    keys.map((key) => `answer:${key}`),
    isAnswer,
  );
  return new Set(keys.filter((_, at) => marks[at] === "1"));
}
