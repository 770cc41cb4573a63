// Keeps one person's work from the next one's when a session ends while the page is open, as on a shared computer.
import type { Answer } from "@runner/protocol/quizzes";
import { refreshSession, session, signedInHandle } from "../api/session";
import { owner, readStored, setOwner, storageFailed, writeStored } from "../storage/stored";
import { announce, recallNotice, withdraw } from "./notice";
import { queueAnswer, type QueuedAnswer, UNSENT_ANSWER } from "./outbox";

/** An answer that the server has not been asked about yet, and what it replaced on the page. */
interface Untried {
  key: string;
  whose: string;
  answerBefore: unknown;
  replyBefore: unknown;
}

const untried = new Map<string, Untried>();
/** The handle of the last account that the server confirmed to this page. */
let confirmed = "";

/** Stores an answer, and queues it to be marked. */
export function giveAnswer(key: string, answer: Answer, wording: string | undefined): void {
  const answerBefore = readStored(`answer:${key}`);
  const replyBefore = readStored(`marked:${key}`);
  writeStored(`answer:${key}`, answer);
  writeStored(`marked:${key}`, undefined);
  const id = queueAnswer(key, answer, wording, session.get()?.account === null);
  if (owner.get() !== "") untried.set(id, { key, whose: owner.get(), answerBefore, replyBefore });
}

/** For when the server could not be reached or could not store them. Nothing says that these are not the owner's. */
export const trustUntriedAnswers = (): void => untried.clear();

/**
 * An answer whose first sending finds the session over may be the next person's. It becomes nobody's, so whoever signs in
 * next is asked whether it is theirs.
 */
function disownUntriedAnswers(): void {
  const shown = new Set<string>();
  for (const [id, { key, whose, answerBefore, replyBefore }] of [...untried].reverse()) {
    const queued = readStored<QueuedAnswer>(UNSENT_ANSWER + id, undefined, whose);
    if (!queued) continue;
    writeStored(UNSENT_ANSWER + id, queued, "");
    if (!shown.has(key)) writeStored(`answer:${key}`, queued.answer, "");
    shown.add(key);
    writeStored(`marked:${key}`, undefined, "");
    writeStored(UNSENT_ANSWER + id, undefined, whose);
    writeStored(`answer:${key}`, answerBefore, whose);
    writeStored(`marked:${key}`, replyBefore, whose);
  }
  untried.clear();
}

/** The page goes by the server. What the last owner has stored stays under their handle, out of sight, until they return. */
function followSession(): void {
  const handle = signedInHandle();
  if (handle === "" && owner.get() !== "") announce("signed-out");
  if (handle !== "") withdraw("signed-out");
  setOwner(handle);
  confirmed = handle;
}

function followOwner(): void {
  disownUntriedAnswers();
  if (owner.get() !== signedInHandle()) void refreshSession();
  // An editor's undo history, a result or an open submission would still show the last person's code.
  const showsTheirWork =
    confirmed !== "" && confirmed !== owner.get() && !window.location.pathname.startsWith("/sign-in");
  // If the browser has refused to store some work, this page has the only copy.
  if (showsTheirWork && !storageFailed.get()) window.location.reload();
}

/** For someone who has signed out themselves, and whose page is about to go. */
export function leaveQuietly(): void {
  confirmed = "";
  setOwner("");
}

export function watchOwner(): void {
  recallNotice();
  session.subscribe(followSession);
  owner.subscribe(followOwner);
}
