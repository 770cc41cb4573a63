// Takes the work that was done in this browser without an account into the account that has signed in.
import type { Answer } from "@runner/protocol/quizzes";
import { isObject, namesStored, readStored, writeStored } from "../storage/stored";
import { queueAnswer, queuedAnswers, queueItem, SYNCED, UNSENT_ANSWER } from "./outbox";

/** What has been done in this browser without an account. */
export function unownedWork(): { answers: number; others: number } {
  return {
    answers: namesStored("answer:", "").length,
    others: SYNCED.flatMap((start) => namesStored(start, "")).length,
  };
}

function take(start: string, keep: (name: string, value: unknown) => void): void {
  for (const name of namesStored(start, "")) {
    const value = readStored(name, undefined, "");
    if (value === undefined) continue;
    keep(name, value);
    writeStored(name, undefined, "");
  }
}

function change(name: string, value: unknown): void {
  writeStored(name, value);
  queueItem(name);
}

/** Under a name of its own, so that it overwrites no other earlier edit. */
function keepAsEarlierEdit(name: string, own: unknown, given: unknown): void {
  if (JSON.stringify(own) === JSON.stringify(given)) return;
  const start = name.replace(/^draft:/, "reset:").replace(/:\d+$/, "");
  let at = Date.now();
  while (readStored(`${start}:${at}`) !== undefined) at += 1;
  change(`${start}:${at}`, own);
}

/** What the account has already is not lost to what comes in. */
function combined(name: string, own: unknown, given: unknown): unknown {
  if (/^(draft|reset):/.test(name)) keepAsEarlierEdit(name, own, given);
  if (name.startsWith("rating:")) return own;
  if (name.startsWith("feedback:") && isObject(own) && isObject(given)) return { ...given, ...own };
  if (typeof own === "number" && typeof given === "number") return Math.max(own, given);
  return Array.isArray(own) && Array.isArray(given) ? [...(given as unknown[]), ...(own as unknown[])] : given;
}

/** Moves that work to the account that has signed in, whose own work should have been fetched first. */
export function adoptWork(): void {
  take(UNSENT_ANSWER, writeStored);
  take("marked:", writeStored);
  const queued = new Set(queuedAnswers().map(({ key }) => key));
  take("answer:", (name, answer) => {
    const key = name.slice("answer:".length);
    writeStored(name, answer);
    // It was given when this address had no accounts.
    if (!queued.has(key)) queueAnswer(key, answer as Answer);
  });
  for (const start of SYNCED.toReversed()) {
    take(start, (name, given) => {
      const own = readStored(name);
      change(name, own === undefined ? given : combined(name, own, given));
    });
  }
}
