// Stores the values that follow a student between browsers, such as drafts, and settles which of two versions stays.
import type { SyncRequest } from "../../protocol/items";
import { formatBytes } from "../../protocol/limits";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";

const MOST_ITEMS = 5000;
const MOST_BYTES = 16 * 1024 * 1024;
const REMOVED = "null";
const WRITTEN = "coalesce(written, revision)";

/** One value of an item, as it is stored. */
export interface StoredItem {
  name: string;
  /** As JSON. */
  value: string;
  written: number;
}

export function revisionOf(db: Database, account: number): number {
  const sql = `SELECT max(coalesce((SELECT max(revision) FROM items WHERE account = ?1), 0),
                          coalesce((SELECT max(revision) FROM answers WHERE account = ?1), 0))`;
  return db.value<number>(sql, account) ?? 0;
}

/** It follows the clock, so that after a restore it is still above any that a browser has seen. */
export const nextRevision = (db: Database, account: number): number =>
  Math.max(Date.now(), revisionOf(db, account) + 1);

/** It changes with each restore, after which a browser may have work that the server has lost. */
export const epochOf = (db: Database): number => db.value<number | null>("SELECT max(at) FROM restores") ?? 0;

export function storedItem(db: Database, account: number, name: string): StoredItem | undefined {
  return db.get(`SELECT name, value, ${WRITTEN} AS written FROM items WHERE account = ? AND name = ?`, account, name);
}

/** When each item that changed after the revision was written, by name. */
export function writtenSince(db: Database, account: number, since: number): Record<string, number> {
  const sql = `SELECT name, ${WRITTEN} AS written FROM items WHERE account = ? AND revision > ?`;
  const rows = db.all<Omit<StoredItem, "value">>(sql, account, since);
  return Object.fromEntries(rows.map(({ name, written }) => [name, written]));
}

function put(db: Database, account: number, browser: string, revision: number, item: StoredItem): void {
  const sql = "REPLACE INTO items (account, name, browser, revision, value, written) VALUES (?, ?, ?, ?, ?, ?)";
  db.run(sql, account, item.name, browser, revision, item.value, item.written);
}

/** The earlier edit that keeps `loser`, if that is a draft which `winner` would otherwise wipe out. */
function earlierEditOf(loser: StoredItem, winner: StoredItem): StoredItem | undefined {
  if (!loser.name.startsWith("draft:") || [REMOVED, winner.value].includes(loser.value)) return undefined;
  return { ...loser, name: `${loser.name.replace("draft:", "reset:")}:${loser.written}` };
}

function bytesKept(db: Database, account: number): { count: number; bytes: number } {
  const sql =
    "SELECT count(*) AS count, total(octet_length(value)) AS bytes FROM items WHERE account = ? AND value != ?";
  return db.get(sql, account, REMOVED) as { count: number; bytes: number };
}

/** Makes the changes, unless they take an account past its limits. One that is past them already can still shrink. */
export function withinLimits(db: Database, account: number, change: () => void): void {
  db.transaction(() => {
    const before = bytesKept(db, account);
    change();
    // Removals are kept so that other browsers hear of them, but not without end.
    db.run(
      `DELETE FROM items WHERE rowid IN
       (SELECT rowid FROM items WHERE account = ? AND value = ? ORDER BY revision DESC LIMIT -1 OFFSET ?)`,
      account,
      REMOVED,
      MOST_ITEMS,
    );
    const { count, bytes } = bytesKept(db, account);
    if (count > Math.max(MOST_ITEMS, before.count) || bytes > Math.max(MOST_BYTES, before.bytes)) {
      throw new Refusal(
        413,
        `An account keeps ${MOST_ITEMS} drafts, of ${formatBytes(MOST_BYTES)} in all. Shorten the longest.`,
      );
    }
  });
}

/** The last to arrive wins. A draft that another browser has changed meanwhile is set aside, as by a reset. */
export function storeItems(db: Database, account: number, { browser, since, items }: SyncRequest): void {
  if (items.length === 0) return;
  const unseen = `SELECT name, value, ${WRITTEN} AS written FROM items
                  WHERE account = ? AND name = ? AND revision > ? AND browser != ?`;
  withinLimits(db, account, () => {
    const revision = nextRevision(db, account);
    for (const { name, value } of items) {
      const ours = { name, value: JSON.stringify(value), written: revision };
      const theirs = db.get<StoredItem>(unseen, account, name, since, browser);
      const earlier = theirs && earlierEditOf(theirs, ours);
      put(db, account, browser, revision, ours);
      if (earlier) put(db, account, browser, revision, earlier);
    }
  });
}

/**
 * Puts back a value that a restore took, unless a later one is stored. A draft that was written since the restore may
 * have started from the backup's text, without this value, which is then kept as an earlier edit.
 */
export function recoverItem(db: Database, account: number, returning: StoredItem): void {
  const present = storedItem(db, account, returning.name);
  if (!present || present.written < returning.written) {
    const revision = nextRevision(db, account);
    return put(db, account, "", revision, { ...returning, written: Math.min(returning.written, revision) });
  }
  const earlier = present.written > epochOf(db) && earlierEditOf(returning, present);
  if (earlier && !storedItem(db, account, earlier.name)) recoverItem(db, account, earlier);
}

/**
 * An object as JSON, with the account's items after that revision as its `items`. Their text goes in as it is stored:
 * version 0.1.0 took values of any depth, and parsing or indenting those takes many times their size.
 */
export function jsonWithItems(
  db: Database,
  account: number,
  rest: object,
  { since, removals }: { since: number; removals: boolean },
): string {
  const sql = "SELECT name, value FROM items WHERE account = ? AND revision > ? AND (? OR value != ?) ORDER BY name";
  const items = db
    .all<Omit<StoredItem, "written">>(sql, account, since, removals, REMOVED)
    .map(({ name, value }) => `\n    {"name": ${JSON.stringify(name)}, "value": ${value}}`);
  return `${JSON.stringify(rest, null, 2).slice(0, -"\n}".length)},\n  "items": [${items.join(",")}\n  ]\n}`;
}
