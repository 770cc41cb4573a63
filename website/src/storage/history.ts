import { createStore, delMany, get, keys, update, type UseStore } from "idb-keyval";
import { useEffect } from "react";
import { Store, useStore } from "./store";
import { isObject, owner, storageFailed } from "./stored";

const VERSION = 1;
const NONE: never[] = [];

const lists = new Map<string, Store<unknown[]>>();
let opened: UseStore | undefined;
const database = (): UseStore => (opened ??= createStore("hotpath", "history"));

/** The database key has the version in it, so that no version overwrites what another stored. */
const keyOf = (name: string): string => `${VERSION}:${name}`;
const itemsOf = (stored: unknown): unknown[] => (Array.isArray(stored) ? stored.filter(isObject) : []);

function listFor(name: string): Store<unknown[]> {
  const list = lists.get(name) ?? new Store<unknown[]>(NONE);
  lists.set(name, list);
  return list;
}

export async function forgetHistory(handle: string): Promise<void> {
  const theirs = async (): Promise<string[]> =>
    (await keys<string>(database())).filter((key) => key.startsWith(keyOf(`@${handle}:`)));
  // A browser that refuses IndexedDB has none to forget.
  await theirs().then(
    (all) => delMany(all, database()),
    () => undefined,
  );
}

/** Adds one account's lists to another's. */
export async function moveHistory(from: string, to: string): Promise<void> {
  const start = keyOf(`@${from}:`);
  try {
    for (const key of (await keys<string>(database())).filter((each) => each.startsWith(start))) {
      const moved = itemsOf(await get(key, database()));
      await update(keyOf(`@${to}:${key.slice(start.length)}`), (own) => [...itemsOf(own), ...moved], database());
      await delMany([key], database());
    }
  } catch {
    // A browser that refuses IndexedDB has none to move.
  }
}

/** A list in IndexedDB, which has room for results where localStorage has not. Other tabs' additions are kept. */
export function useHistory<T>(
  title: string,
  valid: (value: unknown) => value is T,
): [T[], (change: (items: T[]) => T[]) => void] {
  const whose = useStore(owner, "");
  const name = whose ? `@${whose}:${title}` : title;
  const list = listFor(name);
  useEffect(() => {
    const load = async (): Promise<void> => list.set(itemsOf(await get(keyOf(name), database())).filter(valid));
    if (list.get() === NONE) load().catch(() => undefined);
  }, [list, name, valid]);

  const change = (next: (items: T[]) => T[]): void => {
    let items = next(list.get() as T[]);
    const store = async (): Promise<void> =>
      update(keyOf(name), (stored) => (items = next(itemsOf(stored).filter(valid))), database());
    void store()
      .catch(() => storageFailed.set(true))
      .then(() => list.set(items));
  };
  return [useStore(list, NONE) as T[], change];
}
