import type { Answer, Question } from "../protocol/quizzes";

export type Mark = "correct" | "incorrect" | "skipped";

/** The mark, or undefined when the answer does not fit the question, as after the author has changed its options. */
export function markAnswer(question: Question, answer: Answer): Mark | undefined {
  if ("skipped" in answer) return "skipped";
  if (question.type === "number") {
    if (!("value" in answer)) return undefined;
    const rounding = 4 * Number.EPSILON * Math.max(Math.abs(question.answer), Math.abs(answer.value));
    return Math.abs(answer.value - question.answer) <= question.tolerance + rounding ? "correct" : "incorrect";
  }
  if (!("chosen" in answer)) return undefined;
  if (!answer.chosen.every((id) => question.options.some((option) => option.id === id))) return undefined;
  return question.options.every(({ id, correct }) => correct === answer.chosen.includes(id)) ? "correct" : "incorrect";
}
