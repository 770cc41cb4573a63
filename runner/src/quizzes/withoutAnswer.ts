// Strips a question down to what may be shown before it is answered.
import type { Question, QuestionWithoutAnswer } from "../protocol/quizzes";

/** A question's stored `wording` is a digest of the result, so its fields must stay in this order. */
export function withoutAnswer(question: Question): QuestionWithoutAnswer {
  const common = { id: question.id, question: question.question };
  if (question.type === "number") return { ...common, type: "number", unit: question.unit };
  return { ...common, type: question.type, options: question.options.map(({ id, text }) => ({ id, text })) };
}
