// Keeps the server's signed copies of a student's graded work, and hands back those whose work the server has lost.
import type { Receipt, Receipts, Recovered } from "@runner/protocol/recovery";
import { createStore, delMany, getMany, keys, setMany, type UseStore } from "idb-keyval";
import { type Send, sendEach } from "./sending";

let opened: UseStore | undefined;
const database = (): UseStore => (opened ??= createStore("hotpath-receipts", "receipts"));
const keyOf = (handle: string, name: string): string => `1:@${handle}:${name}`;

/** A browser that refuses IndexedDB keeps no receipts, and its answers and drafts still go to the server. */
async function unlessRefused<T>(work: () => Promise<T>, otherwise: T): Promise<T> {
  try {
    return await work();
  } catch {
    return otherwise;
  }
}

export async function receiptNames(handle: string): Promise<string[]> {
  const start = keyOf(handle, "");
  const all = await unlessRefused(() => keys<string>(database()), []);
  return all.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** Sends the receipts with these names, and lets go of those that the server took. Returns whether it took any. */
export async function handIn(send: Send, handle: string, names: string[]): Promise<boolean> {
  const wanted = names.map((name) => keyOf(handle, name));
  const found = await unlessRefused(() => getMany<Receipt | undefined>(wanted, database()), []);
  const taken: string[] = [];
  await sendEach(
    found.filter((receipt) => receipt !== undefined),
    async (receipts) => {
      const { refused } = await send<Recovered>("me/recovery", { receipts });
      taken.push(...receipts.filter(({ name }) => !refused.includes(name)).map(({ name }) => keyOf(handle, name)));
    },
  );
  await unlessRefused(() => delMany(taken, database()), undefined);
  return taken.length > 0;
}

/** Hands in the receipts that the server has no work for, and fetches those that this browser lacks. */
export async function exchangeReceipts(send: Send, handle: string): Promise<void> {
  let held = await receiptNames(handle);
  let answer = await send<Receipts>("me/receipts", { held });
  if (await handIn(send, handle, answer.missing)) {
    held = await receiptNames(handle);
    answer = await send<Receipts>("me/receipts", { held });
  }
  for (;;) {
    const entries = answer.receipts.map((receipt): [string, Receipt] => [keyOf(handle, receipt.name), receipt]);
    await unlessRefused(() => setMany(entries, database()), undefined);
    if (!answer.more) return;
    held.push(...answer.receipts.map(({ name }) => name));
    answer = await send<Receipts>("me/receipts", { held });
  }
}

export async function forgetReceipts(handle: string): Promise<void> {
  const theirs = (await receiptNames(handle)).map((name) => keyOf(handle, name));
  await unlessRefused(() => delMany(theirs, database()), undefined);
}
