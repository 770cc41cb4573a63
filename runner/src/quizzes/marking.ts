// Marks an answer to a question as correct, incorrect or skipped. The page and the server both use it.
import type { Mark } from "../protocol/learning";
import type { Answer, ChoiceQuestion, NumberQuestion, Question } from "../protocol/quizzes";

function markNumber({ answer, tolerance }: NumberQuestion, value: number): Mark {
  // In floating point, 2.1 - 2 is a little more than 0.1, and must still be within a tolerance of 0.1.
  const roundingError = 4 * Number.EPSILON * Math.max(Math.abs(answer), Math.abs(value));
  return Math.abs(value - answer) <= tolerance + roundingError ? "correct" : "incorrect";
}

function markChoice({ options }: ChoiceQuestion, chosen: string[]): Mark | undefined {
  const ids = options.map(({ id }) => id);
  if (chosen.some((id) => !ids.includes(id))) return undefined;
  const choseExactlyTheCorrect = options.every(({ id, correct }) => correct === chosen.includes(id));
  return choseExactlyTheCorrect ? "correct" : "incorrect";
}

/** Undefined when the answer does not fit the question, as after the author has changed its options. */
export function markAnswer(question: Question, answer: Answer): Mark | undefined {
  if ("skipped" in answer) return "skipped";
  if (question.type === "number") return "value" in answer ? markNumber(question, answer.value) : undefined;
  return "chosen" in answer ? markChoice(question, answer.chosen) : undefined;
}
