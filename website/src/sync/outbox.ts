// Keeps track of the answers and items in this browser that the server has not yet acknowledged.
import type { GivenAnswer } from "@runner/protocol/learning";
import type { Answer } from "@runner/protocol/quizzes";
import { namesStored, readStored, writeStored } from "../storage/stored";
import { randomId } from "./randomId";
import { UNSENT_ANSWER, UNSENT_ITEM } from "./storedNames";

export const isUnsent = (name: string, handle?: string): boolean =>
  readStored(UNSENT_ITEM + name, undefined, handle) !== undefined;

export const queueItem = (name: string, handle?: string): void => writeStored(UNSENT_ITEM + name, true, handle);

export function unsentItemNames(handle?: string): string[] {
  return namesStored(UNSENT_ITEM, handle).map((flag) => flag.slice(UNSENT_ITEM.length));
}

export interface QueuedAnswer extends GivenAnswer {
  /** When it was given. */
  at: number;
  /** What came of sending it without an account. It stays in the queue, to be sent again once there is an account. */
  outcome?: "marked" | "refused";
}

/** Oldest first. */
export function queuedAnswers(): QueuedAnswer[] {
  return namesStored(UNSENT_ANSWER)
    .flatMap((name) => readStored<QueuedAnswer>(name) ?? [])
    .sort((a, b) => a.at - b.at);
}

/** An answer that is waiting for its author to sign in has not been marked, so it can change without counting as a try. */
function canBeReplaced({ outcome }: QueuedAnswer, signedOut: boolean): boolean {
  return outcome ? outcome === "refused" : signedOut;
}

/** Returns the answer's id. */
export function queueAnswer(key: string, answer: Answer, wording?: string, signedOut = false): string {
  for (const earlier of queuedAnswers()) {
    if (earlier.key === key && canBeReplaced(earlier, signedOut)) writeStored(UNSENT_ANSWER + earlier.id, undefined);
  }
  const id = randomId();
  writeStored(UNSENT_ANSWER + id, { id, key, answer, wording, at: Date.now() } satisfies QueuedAnswer);
  return id;
}

export function hasUnsent(): boolean {
  return namesStored(UNSENT_ITEM).length > 0 || namesStored(UNSENT_ANSWER).length > 0;
}
