// Stores a new answer in such a way that it can be taken back, in case its owner's session turns out to have ended.
//
// On a shared computer, the next person may answer a question on a page that still shows the last person as signed in.
// Only sending the answer reveals that the session is over, and the answer must then not count as the last person's.
import type { Answer } from "@runner/protocol/quizzes";
import { session } from "../api/session";
import { owner, readStored, writeStored } from "../storage/stored";
import { queueAnswer, type QueuedAnswer } from "./outbox";
import { ANONYMOUS, ANSWER, MARKED, UNSENT_ANSWER } from "./storedNames";

interface UnconfirmedAnswer {
  key: string;
  /** The account that it was stored under. */
  handle: string;
  /** What it replaced in that account's storage. */
  previousAnswer: unknown;
  previousResult: unknown;
}

/** By the answer's id, oldest first. */
const unconfirmed = new Map<string, UnconfirmedAnswer>();

/** Stores an answer, and queues it to be marked. */
export function giveAnswer(key: string, answer: Answer, wording: string | undefined): void {
  const previousAnswer = readStored(ANSWER + key);
  const previousResult = readStored(MARKED + key);
  writeStored(ANSWER + key, answer);
  writeStored(MARKED + key, undefined);
  const signedOut = session.get()?.account === null;
  const id = queueAnswer(key, answer, wording, signedOut);
  const handle = owner.get();
  if (handle !== ANONYMOUS) unconfirmed.set(id, { key, handle, previousAnswer, previousResult });
}

/** For when the server could not be reached or could not store them. Nothing says that they are not the owner's. */
export function trustUnconfirmedAnswers(): void {
  unconfirmed.clear();
}

/** Makes those that are still unsent anonymous, so that whoever signs in next is asked whether they are theirs. */
export function makeUnconfirmedAnswersAnonymous(): void {
  // Going from newest to oldest leaves the account with what it had before the oldest.
  const newestFirst = [...unconfirmed].reverse();
  const keysSeen = new Set<string>();
  for (const [id, { key, handle, previousAnswer, previousResult }] of newestFirst) {
    const queued = readStored<QueuedAnswer>(UNSENT_ANSWER + id, undefined, handle);
    if (!queued) continue;

    writeStored(UNSENT_ANSWER + id, queued, ANONYMOUS);
    if (!keysSeen.has(key)) writeStored(ANSWER + key, queued.answer, ANONYMOUS);
    keysSeen.add(key);
    writeStored(MARKED + key, undefined, ANONYMOUS);

    writeStored(UNSENT_ANSWER + id, undefined, handle);
    writeStored(ANSWER + key, previousAnswer, handle);
    writeStored(MARKED + key, previousResult, handle);
  }
  unconfirmed.clear();
}
