// Keeps receipts, which are the server's signed copies of a student's graded work, and returns any whose work it has lost.
import type { Receipt, Receipts, Recovered } from "@runner/protocol/recovery";
import { createStore, delMany, getMany, keys, setMany, type UseStore } from "idb-keyval";
import { type Send, sendInBatches } from "./sending";

const VERSION = 1;
const keyOf = (handle: string, name: string): string => `${VERSION}:@${handle}:${name}`;

let store: UseStore | undefined;

/** A browser that refuses IndexedDB keeps no receipts, and its answers and drafts still go to the server. */
async function withDatabase<T>(work: (database: UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    store ??= createStore("hotpath-receipts", "receipts");
    return await work(store);
  } catch {
    return undefined;
  }
}

export async function receiptNames(handle: string): Promise<string[]> {
  const prefix = keyOf(handle, "");
  const allKeys = (await withDatabase((database) => keys<string>(database))) ?? [];
  return allKeys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

async function readReceipts(handle: string, names: string[]): Promise<Receipt[]> {
  const receiptKeys = names.map((name) => keyOf(handle, name));
  const found = (await withDatabase((database) => getMany<Receipt | undefined>(receiptKeys, database))) ?? [];
  return found.filter((receipt) => receipt !== undefined);
}

async function storeReceipts(handle: string, receipts: Receipt[]): Promise<void> {
  const entries = receipts.map((receipt): [string, Receipt] => [keyOf(handle, receipt.name), receipt]);
  await withDatabase((database) => setMany(entries, database));
}

async function deleteReceipts(handle: string, names: string[]): Promise<void> {
  const receiptKeys = names.map((name) => keyOf(handle, name));
  await withDatabase((database) => delMany(receiptKeys, database));
}

/** Sends the receipts with these names, and deletes those that the server accepted. Returns whether it accepted any. */
export async function returnReceipts(send: Send, handle: string, names: string[]): Promise<boolean> {
  const accepted: string[] = [];
  await sendInBatches(await readReceipts(handle, names), async (receipts) => {
    const { refused } = await send<Recovered>("me/recovery", { receipts });
    for (const { name } of receipts) {
      if (!refused.includes(name)) accepted.push(name);
    }
  });
  await deleteReceipts(handle, accepted);
  return accepted.length > 0;
}

/** Returns to the server the receipts that it has no work for, and fetches those that this browser lacks. */
export async function exchangeReceipts(send: Send, handle: string): Promise<void> {
  let held = await receiptNames(handle);
  let response = await send<Receipts>("me/receipts", { held });
  const anyAccepted = await returnReceipts(send, handle, response.missing);
  if (anyAccepted) {
    held = await receiptNames(handle);
    response = await send<Receipts>("me/receipts", { held });
  }
  await storeReceipts(handle, response.receipts);
  while (response.more) {
    held.push(...response.receipts.map(({ name }) => name));
    response = await send<Receipts>("me/receipts", { held });
    await storeReceipts(handle, response.receipts);
  }
}

export async function forgetReceipts(handle: string): Promise<void> {
  await deleteReceipts(handle, await receiptNames(handle));
}
