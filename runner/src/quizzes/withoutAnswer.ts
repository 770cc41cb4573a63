import type { Question, QuestionWithoutAnswer } from "../protocol/quizzes";

/** What may be shown of a question before it is answered. */
export function withoutAnswer(question: Question): QuestionWithoutAnswer {
  const asked = { id: question.id, question: question.question };
  return question.type === "number"
    ? { ...asked, type: "number", unit: question.unit }
    : { ...asked, type: question.type, options: question.options.map(({ id, text }) => ({ id, text })) };
}
