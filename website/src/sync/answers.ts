// Sends the queued answers to be marked, and stores the marked answers that the server has.
import type { Marked, Unmarked } from "@runner/protocol/learning";
import { namesStored, readStored, writeStored } from "../storage/stored";
import { type QueuedAnswer, queuedAnswers } from "./outbox";
import { type Send, splitIntoBatches } from "./sending";
import { ANSWER, MARKED, UNSENT_ANSWER } from "./storedNames";

/** What the server has said of an answer. It is `lost` if a restore took it, and no receipt could bring it back. */
export type MarkingResult = Marked | Unmarked | { key: string; reason: "lost" };

/** Undefined if the answer is not worth keeping until there is an account. */
function outcomeWithoutAccount(result: Marked | Unmarked): QueuedAnswer["outcome"] {
  if ("mark" in result) return "marked";
  return result.reason === "sign-in" ? "refused" : undefined;
}

/** Without an account, each answer is sent only once. */
export async function sendAnswers(send: Send, signedIn: boolean): Promise<void> {
  for (;;) {
    // The queue is read afresh for each batch, because it may change during a request.
    const toSend = queuedAnswers().filter(({ outcome }) => signedIn || !outcome);
    const [batch] = splitIntoBatches(toSend);
    if (!batch) return;
    const results = await send<(Marked | Unmarked)[]>("answers", { answers: batch });
    for (const [index, queued] of batch.entries()) {
      const result = results[index] as Marked | Unmarked;
      const outcome = signedIn ? undefined : outcomeWithoutAccount(result);
      const stillQueued = outcome ? { ...queued, outcome } : undefined;
      writeStored(UNSENT_ANSWER + queued.id, stillQueued);
      writeStored(MARKED + queued.key, result);
    }
  }
}

/** A lost answer is not sent again, because that would make it a first try, made today. */
function noteLostAnswers(knownKeys: Set<string>): void {
  for (const name of namesStored(MARKED)) {
    const result = readStored<MarkingResult>(name);
    const isLost = result && "mark" in result && !knownKeys.has(result.key);
    if (isLost) writeStored(name, { key: result.key, reason: "lost" } satisfies MarkingResult);
  }
}

/** `complete` says that these are all of the answers that the server has. */
export function storeAnswersFromServer(answers: Marked[], complete: boolean): void {
  const queuedKeys = new Set(queuedAnswers().map(({ key }) => key));
  for (const marked of answers) {
    if (queuedKeys.has(marked.key)) continue;
    writeStored(MARKED + marked.key, marked);
    writeStored(ANSWER + marked.key, marked.answer);
  }
  if (complete) noteLostAnswers(new Set([...queuedKeys, ...answers.map(({ key }) => key)]));
}
