// Sends an account's unsent items, such as drafts and ratings, and stores what its other browsers have changed.
import type { Item, Synced } from "@runner/protocol/items";
import { refetchAll } from "../api/useApi";
import { owner, readStored, writeStored } from "../storage/stored";
import { storeAnswersFromServer } from "./answers";
import { isUnsent, unsentItemNames } from "./outbox";
import { exchangeReceipts } from "./receipts";
import { recoverFromRestore } from "./recovery";
import { type Send, sendInBatches } from "./sending";
import { UNSENT_ITEM } from "./storedNames";
import { changeSyncState, noteWrittenTimes, syncState } from "./syncState";

/** The values that the server has refused, by name. Each stays in this browser, and is not sent again as it is. */
const refusals = new Map<string, { json: string; reason: string }>();

const storedJson = (name: string): string => JSON.stringify(readStored(name) ?? null);

/** Whether the server has refused the value that this item has at present. */
export const wasRefused = (name: string): boolean => refusals.get(name)?.json === storedJson(name);

export const refusalReason = (name: string): string | undefined => refusals.get(name)?.reason;

export const forgetRefusals = (): void => refusals.clear();

/** An item may have been edited since it was sent, and by another tab whose request has overtaken this one. */
function noteAcknowledged(sent: Item[], synced: Synced): void {
  for (const { name, value } of sent) {
    const unchanged = storedJson(name) === JSON.stringify(value);
    writeStored(UNSENT_ITEM + name, unchanged ? undefined : true);
    if (unchanged) noteWrittenTimes({ [name]: synced.written[name] ?? synced.revision });
  }
}

/** An item with an unsent change keeps this browser's value. */
function storeItemsFromServer({ items, written, revision }: Synced): void {
  const accepted = items.filter(({ name }) => !isUnsent(name));
  for (const { name, value } of accepted) writeStored(name, value ?? undefined);
  noteWrittenTimes(Object.fromEntries(accepted.map(({ name }) => [name, written[name] ?? revision])));
  // The server must go on treating a skipped value as unseen, so that it sets that value aside when ours arrives.
  if (accepted.length === items.length) changeSyncState({ since: revision });
}

/** Sends these items, and stores whatever has changed on the server. */
async function exchangeItems(send: Send, email: string, items: Item[]): Promise<Synced> {
  const { browser, since, epoch = 0 } = changeSyncState({ email });
  let synced = await send<Synced>("me/sync", { browser, since, items });
  noteAcknowledged(items, synced);
  // A revision that has gone back means that an older file was put in the database's place.
  const restored = synced.epoch !== epoch || synced.revision < since;
  if (restored) {
    await recoverFromRestore(send, email, synced.epoch);
    synced = await send<Synced>("me/sync", { browser, since: 0, items: [] });
  }
  storeItemsFromServer(synced);
  storeAnswersFromServer(synced.answers, restored || since === 0);
  return synced;
}

/** If the server says that the account's graded work has changed, this also fetches the receipts for it. */
export async function syncItems(send: Send, email: string): Promise<void> {
  const handle = owner.get();
  const items = unsentItemNames()
    .filter((name) => !wasRefused(name))
    .map((name): Item => ({ name, value: readStored(name) ?? null }));
  let synced: Synced | undefined;
  const refused = await sendInBatches(items, async (batch) => {
    synced = await exchangeItems(send, email, batch);
  });
  for (const [{ name, value }, reason] of refused) refusals.set(name, { json: JSON.stringify(value), reason });
  // With nothing sent, there may still be something to fetch.
  synced ??= await exchangeItems(send, email, []);

  const { graded } = synced;
  if (graded === syncState().graded) return;
  refetchAll();
  await exchangeReceipts(send, handle);
  if (handle === owner.get()) changeSyncState({ graded });
}
