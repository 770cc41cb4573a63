// Works out the state of a question, from the stored answer and from what the server has said of it.
import type { Mark } from "@runner/protocol/learning";
import type { Answer, Question, QuestionWithoutAnswer } from "@runner/protocol/quizzes";
import { markAnswer } from "@runner/quizzes/marking";
import { isObject } from "../storage/stored";
import type { MarkingResult } from "../sync/answers";

/**
 * A question as a page has it. The ordinary site has all of it, and marks answers itself. A course's site has it without
 * its answer, and with `wording`, by which the server can tell whether the question has been edited since.
 */
export type PageQuestion =
  { question: Question; wording?: undefined } | { question: QuestionWithoutAnswer; wording: string };

/** Each lesson's questions, without its predictions, by the lesson's name. */
export type QuestionsByLesson = Record<string, PageQuestion[]>;

export type QuestionState =
  | Mark
  | "open" // It has not been answered.
  | "changed" // It has been edited since it was answered.
  | "lost" // The server lost the answer in a restore.
  | "sending" // The server has not marked the answer yet.
  | "sign-in"; // The server marks the answer only for someone who is signed in.

export interface QuestionStatus {
  state: QuestionState;
  /** The question with its correct answer and explanations, once the answer has been marked. */
  revealed?: Question;
}

export function isAnswer(answer: unknown): answer is Answer {
  if (!isObject(answer)) return false;
  const { chosen, value, skipped } = answer;
  const isChoice = Array.isArray(chosen) && chosen.every((id) => typeof id === "string");
  return isChoice || typeof value === "number" || skipped === true;
}

export function isMarkingResult(result: unknown): result is MarkingResult {
  return isObject(result) && (typeof result.reason === "string" || isObject(result.question));
}

export function statusOf(
  onPage: PageQuestion,
  answer: Answer | undefined,
  result: MarkingResult | undefined,
): QuestionStatus {
  if (!answer) return { state: "open" };
  if (onPage.wording === undefined) {
    const mark = markAnswer(onPage.question, answer);
    return mark ? { state: mark, revealed: onPage.question } : { state: "changed" };
  }
  if (!result) return { state: "sending" };
  if ("reason" in result) return { state: result.reason };
  if (result.wording !== onPage.wording) return { state: "changed" };
  return { state: result.mark, revealed: result.question };
}
