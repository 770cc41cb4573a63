import { useSyncExternalStore } from "react";
import { Store, useStore } from "./store";

const PREFIX = "hotpath:";
const VERSION = 1;

type Guard<T> = (value: unknown) => value is T;

/** Becomes true if the browser refuses to store something, which is then kept only until the tab closes. */
export const storageFailed = new Store(false);

const slots = new Map<string, { store: Store<unknown>; valid: Guard<unknown> }>();

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function decode(text: string | null, valid: Guard<unknown>): unknown {
  try {
    const stored: unknown = JSON.parse(text ?? "null");
    return isObject(stored) && stored.version === VERSION && valid(stored.value) ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

function read(key: string, valid: Guard<unknown>): unknown {
  try {
    return typeof window === "undefined" ? undefined : decode(localStorage.getItem(key), valid);
  } catch {
    return undefined;
  }
}

function write(key: string, value: unknown, valid: Guard<unknown>): void {
  try {
    // What this version cannot read may be a later version's, so it is set aside instead of lost.
    const before = localStorage.getItem(key);
    if (before !== null && decode(before, valid) === undefined) localStorage.setItem(`${key}:unread`, before);
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
  } catch {
    storageFailed.set(true);
  }
}

if (typeof window !== "undefined") {
  window.addEventListener("storage", ({ key, newValue }) => {
    const slot = slots.get(key ?? "");
    slot?.store.set(decode(newValue, slot.valid));
  });
}

function storeFor(key: string, valid: Guard<unknown>): Store<unknown> {
  const slot = slots.get(key) ?? { store: new Store(read(key, valid)), valid };
  slots.set(key, slot);
  return slot.store;
}

/** Which of those values are there. It is a string of 0s and 1s, so that React can tell when it changes. */
export function usePresence(names: readonly string[], valid: Guard<unknown>): string {
  const stores = names.map((name) => storeFor(PREFIX + name, valid));
  const subscribe = (listener: () => void): (() => void) => {
    const stops = stores.map((store) => store.subscribe(listener));
    return () => stops.forEach((stop) => stop());
  };
  return useSyncExternalStore(
    subscribe,
    () => stores.map((store) => Number(store.get() !== undefined)).join(""),
    () => "",
  );
}

/** A value in the browser's storage, shared by every component and tab that names it. */
export function useStored<T>(name: string, valid: Guard<T>): [T | undefined, (value: T | undefined) => void] {
  const key = PREFIX + name;
  const store = storeFor(key, valid);
  const set = (value: T | undefined): void => {
    write(key, value, valid);
    store.set(value);
  };
  return [useStore(store, undefined) as T | undefined, set];
}
