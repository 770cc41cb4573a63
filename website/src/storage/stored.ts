import { useSyncExternalStore } from "react";
import { Store, useStore } from "./store";

const PREFIX = "hotpath:";
const OWNER_KEY = `${PREFIX}owner`;
const EDIT_KEY = /:(draft|reset):/;
const VERSION = 1;

type Guard<T> = (value: unknown) => value is T;
const anything = (value: unknown): value is unknown => value !== undefined;

/** Becomes true if the browser refuses to store something, which is then kept only until the tab closes. */
export const storageFailed = new Store(false);
/** The name of the value that the learner changed last. */
export const lastChangedName = new Store("");
/** Counts every change, whoever made it. */
const changes = new Store(0);

const refused = new Map<string, string | null>();
const slots = new Map<string, { store: Store<unknown>; valid: Guard<unknown> }>();

function getText(key: string): string | null {
  try {
    return refused.has(key) || typeof window === "undefined" ? (refused.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

function trySetText(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    refused.delete(key);
    return true;
  } catch {
    refused.set(key, text);
    return false;
  }
}

function setText(key: string, text: string | null): void {
  const hadRefused = refused.size > 0;
  if (!trySetText(key, text)) return storageFailed.set(true);
  if (!hadRefused) return;
  // That change may have made room for what was refused before.
  for (const [other, waiting] of [...refused]) trySetText(other, waiting);
  storageFailed.set(refused.size > 0);
}

const hasUnstoredEdit = (): boolean => [...refused].some(([key, text]) => text !== null && EDIT_KEY.test(key));

/** The handle of the account whose values these are, or "". People who share a browser do not share their work. */
export const owner = new Store(getText(OWNER_KEY) ?? "");
const keyOf = (name: string, whose = owner.get()): string => (whose ? `${PREFIX}@${whose}:` : PREFIX) + name;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function readStored<T = unknown>(name: string, valid = anything as Guard<T>, whose?: string): T | undefined {
  try {
    const stored: unknown = JSON.parse(getText(keyOf(name, whose)) ?? "null");
    return isObject(stored) && stored.version === VERSION && valid(stored.value) ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

function refresh(names: Iterable<string>): void {
  for (const name of names) slots.get(name)?.store.set(readStored(name, slots.get(name)?.valid));
  changes.set(changes.get() + 1);
}

/** Undefined removes it. */
export function writeStored(name: string, value: unknown, whose?: string): void {
  const key = keyOf(name, whose);
  // What this version cannot read may be a later version's, so it is set aside instead of lost.
  const before = getText(key);
  if (before !== null && readStored(name, slots.get(name)?.valid, whose) === undefined)
    setText(`${key}:unread`, before);
  setText(key, value === undefined ? null : JSON.stringify({ version: VERSION, value }));
  refresh([name]);
}

/** Writes a change that the learner made, which in a course is then sent to the server. */
export function changeStored(name: string, value: unknown): void {
  writeStored(name, value);
  lastChangedName.set(name);
}

export function namesStored(start: string, whose?: string): string[] {
  let keys = [...refused.keys()];
  try {
    keys = [...new Set([...keys, ...Object.keys(localStorage)])];
  } catch {
    // There is only what this tab holds.
  }
  return keys
    .filter((key) => key.startsWith(keyOf(start, whose)) && !key.endsWith(":unread") && getText(key) !== null)
    .map((key) => key.slice(keyOf("", whose).length));
}

function follow(handle: string): void {
  owner.set(handle);
  refresh(slots.keys());
}

export function setOwner(handle: string): void {
  if (handle === owner.get()) return;
  setText(OWNER_KEY, handle || null);
  follow(handle);
}

if (typeof window !== "undefined") {
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key === OWNER_KEY) follow(newValue ?? "");
    else if (key?.startsWith(keyOf(""))) refresh([key.slice(keyOf("").length)]);
  });
  // A page that the Back button brings out of the browser's cache has missed those events.
  window.addEventListener("pageshow", ({ persisted }) => persisted && follow(getText(OWNER_KEY) ?? ""));
  window.addEventListener("beforeunload", (event) => hasUnstoredEdit() && event.preventDefault());
}

/** What `read` makes of any number of stored values, kept up to date. It must be JSON. */
export function useStoredView<T>(read: () => T, initial: T): T {
  const text = useSyncExternalStore(
    changes.subscribe,
    () => JSON.stringify(read()),
    () => JSON.stringify(initial),
  );
  return JSON.parse(text) as T;
}

/** A value in the browser's storage, shared by every component and tab that names it. */
export function useStored<T>(name: string, valid: Guard<T>): [T | undefined, (value: T | undefined) => void] {
  const slot = slots.get(name) ?? { store: new Store<unknown>(readStored(name, valid)), valid };
  slots.set(name, slot);
  const set = (value: T | undefined): void => changeStored(name, value);
  return [useStore(slot.store, undefined) as T | undefined, set];
}
