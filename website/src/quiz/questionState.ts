import type { Marked, Unmarked } from "@runner/protocol/learning";
import type { Answer, Question, QuestionWithoutAnswer } from "@runner/protocol/quizzes";
import { type Mark, markAnswer } from "@runner/quizzes/marking";
import { isObject } from "../storage/stored";

/** A question as a page has it: whole, or in a course without its answer. */
export type Asked = { question: Question; wording?: undefined } | { question: QuestionWithoutAnswer; wording: string };

export function isAnswer(answer: unknown): answer is Answer {
  if (!isObject(answer)) return false;
  const { chosen, value, skipped } = answer;
  return (
    skipped === true ||
    typeof value === "number" ||
    (Array.isArray(chosen) && chosen.every((id) => typeof id === "string"))
  );
}

/** What the server has said of an answer. It is `lost` if a restore took it, and no receipt could bring it back. */
export type Reply = Marked | Unmarked | { key: string; reason: "lost" };

export function isReply(reply: unknown): reply is Reply {
  return isObject(reply) && (typeof reply.reason === "string" || isObject(reply.question));
}

export type Standing =
  { state: "open" | "changed" | "lost" | "sending" | "sign-in" } | { state: Mark; revealed: Question };

/** What has come of the stored answer, given what the server has said of it. */
export function standingOf(asked: Asked, answer: Answer | undefined, reply: Reply | undefined): Standing {
  if (!answer) return { state: "open" };
  if (asked.wording === undefined) {
    const state = markAnswer(asked.question, answer);
    return state ? { state, revealed: asked.question } : { state: "changed" };
  }
  if (!reply) return { state: "sending" };
  if ("reason" in reply) return { state: reply.reason };
  return reply.wording === asked.wording ? { state: reply.mark, revealed: reply.question } : { state: "changed" };
}
