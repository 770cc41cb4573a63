// `localStorage` that never throws. What the browser refuses to store is kept in memory until the tab closes.
import { Store } from "./store";

/** Whether the browser has refused to store something, as it does when its storage is full or switched off. */
export const storageFailed = new Store(false);

/** The writes that the browser refused, by key. Null stands for a removal. */
const refusedWrites = new Map<string, string | null>();

export function getText(key: string): string | null {
  const refused = refusedWrites.get(key);
  if (refused !== undefined) return refused;
  // The site's build renders every page, and has no storage.
  if (typeof window === "undefined") return null;
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function trySetText(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    refusedWrites.delete(key);
    return true;
  } catch {
    refusedWrites.set(key, text);
    return false;
  }
}

/** Null removes it. */
export function setText(key: string, text: string | null): void {
  const hadRefusedWrites = refusedWrites.size > 0;
  if (!trySetText(key, text)) {
    storageFailed.set(true);
    return;
  }
  if (!hadRefusedWrites) return;
  // That change may have made room for what was refused before.
  for (const [refusedKey, refusedText] of [...refusedWrites]) trySetText(refusedKey, refusedText);
  storageFailed.set(refusedWrites.size > 0);
}

/** The keys that start with the prefix and have a value, whether in the browser's storage or only in memory. */
export function keysStartingWith(prefix: string): string[] {
  const keys = new Set(refusedWrites.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // There is only what this tab holds.
  }
  return [...keys].filter((key) => key.startsWith(prefix) && getText(key) !== null);
}

/** The keys whose values would be lost if the tab closed. */
export function unsavedKeys(): string[] {
  return [...refusedWrites.keys()].filter((key) => refusedWrites.get(key) !== null);
}
