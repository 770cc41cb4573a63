// Gives the server back what this browser has after a restore, with the times at which the server first had it.
import type { DatedItem, Recovered } from "@runner/protocol/recovery";
import { moveHistory } from "../storage/history";
import { namesStored, owner, readStored, writeStored } from "../storage/stored";
import { announce } from "./notice";
import { isSynced, UNSENT_ANSWER, UNSENT_ITEM } from "./outbox";
import { exchangeReceipts, handIn, receiptNames } from "./receipts";
import { type Send, sendEach } from "./sending";
import { changeSyncState, syncState, writtenTimes } from "./syncState";

/** The values that the server once acknowledged. One without a time of its own was current at the last sync. */
function acknowledgedItems(handle: string): DatedItem[] {
  const times = writtenTimes(handle);
  const { since } = syncState(handle);
  const names = new Set([...namesStored("", handle).filter(isSynced), ...Object.keys(times)]);
  return [...names]
    .filter((name) => readStored(UNSENT_ITEM + name, undefined, handle) === undefined)
    .map((name) => ({ name, value: readStored(name, undefined, handle) ?? null, written: times[name] ?? since }));
}

/** Returns the names of those that the server refused. */
async function returnItems(send: Send, handle: string): Promise<string[]> {
  const refused = await sendEach(acknowledgedItems(handle), (items) => send("me/recovery", { items }));
  return [...refused.keys()].map(({ name }) => name);
}

/** The other accounts that have work in this browser, and have not seen this restore. */
function otherHandles(epoch: number): string[] {
  const handles = namesStored("@", "").flatMap((name) => /^@([^:]+):synced$/.exec(name)?.[1] ?? []);
  return handles.filter((handle) => handle !== owner.get() && syncState(handle).epoch !== epoch);
}

/** Moves everything that this browser has under the handle of a lost account to the account that is signed in. */
async function takeOver(send: Send, earlier: string): Promise<void> {
  const whose = owner.get();
  await handIn(send, earlier, await receiptNames(earlier));
  const refused = await returnItems(send, earlier);
  await moveHistory(earlier, whose);
  const unsent = namesStored(UNSENT_ITEM, earlier).map((flag) => flag.slice(UNSENT_ITEM.length));
  for (const name of [...unsent, ...refused]) {
    writeStored(name, readStored(name, undefined, earlier), whose);
    writeStored(UNSENT_ITEM + name, true, whose);
  }
  for (const name of [UNSENT_ANSWER, "answer:", "marked:"].flatMap((start) => namesStored(start, earlier))) {
    if (readStored(name, undefined, whose) === undefined)
      writeStored(name, readStored(name, undefined, earlier), whose);
  }
  for (const name of namesStored("", earlier)) writeStored(name, undefined, earlier);
  announce("earlier-account");
}

/** It can be repeated from the start if it is cut short. */
export async function recoverFromRestore(send: Send, email: string, epoch: number): Promise<void> {
  const whose = owner.get();
  const others = otherHandles(epoch);
  const { earlier } = await send<Recovered>("me/recovery", { earlier: others });
  await returnItems(send, whose);
  for (const handle of others) {
    const sameEmail = syncState(handle).email?.toLowerCase() === email.toLowerCase();
    if (sameEmail || earlier.includes(handle)) await takeOver(send, handle);
  }
  await exchangeReceipts(send, whose);
  if (whose === owner.get()) changeSyncState({ epoch, since: 0 });
}
