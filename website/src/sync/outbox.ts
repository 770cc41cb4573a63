// What this browser has that the server has not yet acknowledged.
import type { GivenAnswer } from "@runner/protocol/learning";
import type { Answer } from "@runner/protocol/quizzes";
import { namesStored, readStored, writeStored } from "../storage/stored";

/** The values that follow a student from one browser to another. Answers go their own way, to be marked. */
export const SYNCED = ["draft:", "reset:", "hints:", "feedback:", "rating:", "playground:"];
export const UNSENT_ITEM = "unsent-item:";
export const UNSENT_ANSWER = "unsent-answer:";

export const isSynced = (name: string): boolean => SYNCED.some((start) => name.startsWith(start));

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export const randomId = (): string =>
  crypto
    .getRandomValues(new BigUint64Array(2))
    .reduce((a, b) => (a << 64n) | b)
    .toString(36);

export const isUnsent = (name: string): boolean => readStored(UNSENT_ITEM + name) !== undefined;
export const queueItem = (name: string): void => writeStored(UNSENT_ITEM + name, true);

export interface QueuedAnswer extends GivenAnswer {
  at: number;
  /** What came of it without an account. It stays here for when there is one. */
  outcome?: "marked" | "refused";
}

export function queuedAnswers(): QueuedAnswer[] {
  return namesStored(UNSENT_ANSWER)
    .flatMap((name) => readStored<QueuedAnswer>(name) ?? [])
    .sort((a, b) => a.at - b.at);
}

/** Returns the answer's id. */
export function queueAnswer(key: string, answer: Answer, wording?: string, signedOut = false): string {
  // Until it has been marked, an answer can be changed without counting as a try.
  for (const earlier of queuedAnswers()) {
    if (earlier.key === key && (earlier.outcome ? earlier.outcome === "refused" : signedOut))
      writeStored(UNSENT_ANSWER + earlier.id, undefined);
  }
  const id = randomId();
  writeStored(UNSENT_ANSWER + id, { id, key, answer, wording, at: Date.now() } satisfies QueuedAnswer);
  return id;
}

export const hasUnsent = (): boolean => [UNSENT_ITEM, UNSENT_ANSWER].some((start) => namesStored(start).length > 0);
