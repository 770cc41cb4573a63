// After the server has been restored from a backup, gives it back the work that this browser still has.
import type { DatedItem, Recovered } from "@runner/protocol/recovery";
import { moveHistory } from "../storage/history";
import { namesStored, owner, readStored, writeStored } from "../storage/stored";
import { setNotice } from "./notice";
import { isUnsent, queueItem, unsentItemNames } from "./outbox";
import { exchangeReceipts, receiptNames, returnReceipts } from "./receipts";
import { type Send, sendInBatches } from "./sending";
import { ANSWER, isItem, MARKED, UNSENT_ANSWER } from "./storedNames";
import { changeSyncState, syncedHandles, syncState, writtenTimes } from "./syncState";

/** The items that the server once acknowledged, and when. One without a time of its own was current at the last sync. */
function acknowledgedItems(handle: string): DatedItem[] {
  const times = writtenTimes(handle);
  const { since } = syncState(handle);
  // An item that was removed has a time but no value.
  const names = new Set([...namesStored("", handle).filter(isItem), ...Object.keys(times)]);
  return [...names]
    .filter((name) => !isUnsent(name, handle))
    .map((name) => ({ name, value: readStored(name, undefined, handle) ?? null, written: times[name] ?? since }));
}

/** Sends those items again. Gives the names of any that the server refused. */
async function returnItems(send: Send, handle: string): Promise<string[]> {
  const refused = await sendInBatches(acknowledgedItems(handle), (items) => send("me/recovery", { items }));
  return [...refused.keys()].map(({ name }) => name);
}

/** Moves everything that this browser has under the handle of a lost account to the account that is signed in. */
async function mergeLostAccount(send: Send, lostHandle: string): Promise<void> {
  const handle = owner.get();
  const copy = (name: string): void => writeStored(name, readStored(name, undefined, lostHandle), handle);

  await returnReceipts(send, lostHandle, await receiptNames(lostHandle));
  const refused = await returnItems(send, lostHandle);
  await moveHistory(lostHandle, handle);
  for (const name of [...unsentItemNames(lostHandle), ...refused]) {
    copy(name);
    queueItem(name, handle);
  }
  const answerNames = [UNSENT_ANSWER, ANSWER, MARKED].flatMap((prefix) => namesStored(prefix, lostHandle));
  for (const name of answerNames) {
    if (readStored(name, undefined, handle) === undefined) copy(name);
  }
  for (const name of namesStored("", lostHandle)) writeStored(name, undefined, lostHandle);
  setNotice("earlier-account");
}

/** `epoch` identifies the restore. If the recovery is cut short, it can be repeated from the start. */
export async function recoverFromRestore(send: Send, email: string, epoch: number): Promise<void> {
  const handle = owner.get();
  // An account that was made after the backup is lost, and its owner has had to make another.
  const possiblyLost = syncedHandles().filter((other) => other !== handle && syncState(other).epoch !== epoch);
  const { earlier: hadThisEmail } = await send<Recovered>("me/recovery", { earlier: possiblyLost });
  await returnItems(send, handle);
  for (const other of possiblyLost) {
    const sameEmail = syncState(other).email?.toLowerCase() === email.toLowerCase();
    if (sameEmail || hadThisEmail.includes(other)) await mergeLostAccount(send, other);
  }
  await exchangeReceipts(send, handle);
  if (handle === owner.get()) changeSyncState({ epoch, since: 0 });
}
