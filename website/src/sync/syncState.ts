// What this browser remembers of its exchanges with the server, for each account.
import type { SyncRequest } from "@runner/protocol/items";
import { namesStored, readStored, writeStored } from "../storage/stored";
import { randomId } from "./randomId";
import { ANONYMOUS } from "./storedNames";

export interface SyncState extends Pick<SyncRequest, "browser" | "since"> {
  /** The last restore that this browser has recovered from. */
  epoch?: number;
  /** The state of the graded work for which it has receipts. */
  graded?: string;
  /** The account's email, by which a new account is known to be the same person's. */
  email?: string;
}

export function syncState(handle?: string): SyncState {
  return readStored<SyncState>("synced", undefined, handle) ?? { browser: randomId(), since: 0 };
}

/** The handles of all the accounts that have synced in this browser. */
export function syncedHandles(): string[] {
  // Read without an owner, an account's names begin with "@HANDLE:".
  const names = namesStored("@", ANONYMOUS);
  return names.flatMap((name) => /^@([^:]+):synced$/.exec(name)?.[1] ?? []);
}

export function changeSyncState(changes: Partial<SyncState>): SyncState {
  const state = { ...syncState(), ...changes };
  writeStored("synced", state);
  return state;
}

/** When the server first stored each value that this browser got from it, by name. Removals are among them. */
export const writtenTimes = (handle?: string): Record<string, number> =>
  readStored<Record<string, number>>("synced-written", undefined, handle) ?? {};

export function noteWrittenTimes(times: Record<string, number>): void {
  if (Object.keys(times).length > 0) writeStored("synced-written", { ...writtenTimes(), ...times });
}
