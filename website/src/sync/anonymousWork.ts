// Moves the work that was done in this browser without an account into the account that has signed in.
import type { Answer } from "@runner/protocol/quizzes";
import { isObject, namesStored, readStored, writeStored } from "../storage/stored";
import { queueAnswer, queuedAnswers, queueItem } from "./outbox";
import { ANONYMOUS, ANSWER, ITEM_PREFIXES, MARKED, UNSENT_ANSWER } from "./storedNames";

export function countAnonymousWork(): { answers: number; items: number } {
  return {
    answers: namesStored(ANSWER, ANONYMOUS).length,
    items: ITEM_PREFIXES.flatMap((prefix) => namesStored(prefix, ANONYMOUS)).length,
  };
}

/** Passes each anonymous value with that prefix to `store`, and then removes it. */
function moveAnonymous(prefix: string, store: (name: string, value: unknown) => void): void {
  for (const name of namesStored(prefix, ANONYMOUS)) {
    const value = readStored(name, undefined, ANONYMOUS);
    if (value === undefined) continue;
    store(name, value);
    writeStored(name, undefined, ANONYMOUS);
  }
}

function storeAndQueue(name: string, value: unknown): void {
  writeStored(name, value);
  queueItem(name);
}

/** The current edit is "draft:KEY:LANGUAGE", and each earlier one is "reset:KEY:LANGUAGE:TIME". */
const isEdit = (name: string): boolean => name.startsWith("draft:") || name.startsWith("reset:");

/** Stores it under a time that is not yet taken, so that it overwrites no other earlier edit. */
function keepAsEarlierEdit(name: string, edit: unknown): void {
  const nameWithoutTime = name.replace(/^draft:/, "reset:").replace(/:\d+$/, "");
  let time = Date.now();
  while (readStored(`${nameWithoutTime}:${time}`) !== undefined) time += 1;
  storeAndQueue(`${nameWithoutTime}:${time}`, edit);
}

/** The value of an item that both the account and the anonymous work have. */
function merge(name: string, own: unknown, anonymous: unknown): unknown {
  if (name.startsWith("rating:")) return own;
  if (name.startsWith("feedback:") && isObject(own) && isObject(anonymous)) return { ...anonymous, ...own };
  if (typeof own === "number" && typeof anonymous === "number") return Math.max(own, anonymous);
  if (Array.isArray(own) && Array.isArray(anonymous)) return [...(anonymous as unknown[]), ...(own as unknown[])];
  return anonymous;
}

/** What the account has already is not lost to what comes in. */
function importItem(name: string, anonymous: unknown): void {
  const own = readStored(name);
  if (own === undefined) {
    storeAndQueue(name, anonymous);
    return;
  }
  if (isEdit(name) && JSON.stringify(own) !== JSON.stringify(anonymous)) keepAsEarlierEdit(name, own);
  storeAndQueue(name, merge(name, own, anonymous));
}

/** The account's own work should have been fetched first. */
export function importAnonymousWork(): void {
  moveAnonymous(UNSENT_ANSWER, writeStored);
  moveAnonymous(MARKED, writeStored);
  const queuedKeys = new Set(queuedAnswers().map(({ key }) => key));
  moveAnonymous(ANSWER, (name, answer) => {
    const key = name.slice(ANSWER.length);
    writeStored(name, answer);
    // An answer that was never queued was given when this address served a site without accounts.
    if (!queuedKeys.has(key)) queueAnswer(key, answer as Answer);
  });
  // In reverse, the earlier edits come before the drafts, which may add to them.
  for (const prefix of ITEM_PREFIXES.toReversed()) moveAnonymous(prefix, importItem);
}
