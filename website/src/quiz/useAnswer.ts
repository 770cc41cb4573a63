import type { Answer } from "@runner/protocol/quizzes";
import { isObject, useStored } from "../storage/stored";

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
