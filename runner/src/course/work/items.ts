// Stores items, the values such as drafts that follow a student between browsers, and settles which of two stays.
// An item's JSON is kept as text and is not parsed here: release 0.1.0 took values of any shape and depth.
import * as z from "zod";
import type { SyncRequest } from "../../protocol/items";
import { formatBytes } from "../../protocol/limits";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";
import { lastRestoreTime, nextRevision } from "./revisions";

const MOST_ITEMS = 5000;
const MOST_BYTES = 16 * 1024 * 1024;
/** The value of an item that has been removed. Its row stays, so that other browsers hear of the removal. */
const REMOVED = "null";
/** No browser wrote a recovered item, so every browser treats it as another's. */
const NO_BROWSER = "";
/** Rows from release 0.1.0 have no `written`. */
const WRITTEN = "coalesce(written, revision) AS written";

export const StoredItem = z.object({
  name: z.string(),
  /** As JSON. */
  value: z.string(),
  /** When the server first stored this value. */
  written: z.int(),
});
export type StoredItem = z.infer<typeof StoredItem>;

const NameAndTime = StoredItem.pick({ name: true, written: true });
const NameAndValue = StoredItem.pick({ name: true, value: true });
const Usage = z.object({ count: z.int(), bytes: z.number() });

export function storedItem(db: Database, account: number, name: string): StoredItem | undefined {
  const sql = `SELECT name, value, ${WRITTEN} FROM items WHERE account = :account AND name = :name`;
  return db.optionalRow(StoredItem, sql, { account, name });
}

/** When each item that changed after the revision was written, by name. */
export function writeTimesSince(db: Database, account: number, since: number): Record<string, number> {
  const sql = `SELECT name, ${WRITTEN} FROM items WHERE account = :account AND revision > :since`;
  const rows = db.rows(NameAndTime, sql, { account, since });
  return Object.fromEntries(rows.map(({ name, written }) => [name, written]));
}

function writeItem(db: Database, account: number, browser: string, revision: number, item: StoredItem): void {
  db.run(
    `REPLACE INTO items (account, name, browser, revision, value, written)
     VALUES (:account, :name, :browser, :revision, :value, :written)`,
    { ...item, account, browser, revision },
  );
}

/** The "earlier edit" item that preserves a draft which is being replaced. Undefined if nothing would be lost. */
function earlierEditOf(replaced: StoredItem, replacement: StoredItem): StoredItem | undefined {
  if (!replaced.name.startsWith("draft:")) return undefined;
  if (replaced.value === REMOVED || replaced.value === replacement.value) return undefined;
  return { ...replaced, name: `${replaced.name.replace("draft:", "reset:")}:${replaced.written}` };
}

function usageOf(db: Database, account: number): z.infer<typeof Usage> {
  return db.row(
    Usage,
    `SELECT count(*) AS count, total(octet_length(value)) AS bytes FROM items
     WHERE account = :account AND value != :removed`,
    { account, removed: REMOVED },
  );
}

function dropOldestRemovals(db: Database, account: number): void {
  db.run(
    `DELETE FROM items WHERE rowid IN
     (SELECT rowid FROM items WHERE account = :account AND value = :removed ORDER BY revision DESC LIMIT -1 OFFSET :kept)`,
    { account, removed: REMOVED, kept: MOST_ITEMS },
  );
}

/** Makes the changes, unless they take an account past its quota. One that is past it already can still shrink. */
export function withinQuota(db: Database, account: number, change: () => void): void {
  db.transaction(() => {
    const before = usageOf(db, account);
    change();
    dropOldestRemovals(db, account);
    const after = usageOf(db, account);
    const tooMany = after.count > Math.max(MOST_ITEMS, before.count);
    const tooLarge = after.bytes > Math.max(MOST_BYTES, before.bytes);
    if (tooMany || tooLarge) {
      throw new Refusal(
        413,
        `An account keeps ${MOST_ITEMS} drafts, of ${formatBytes(MOST_BYTES)} in all. Shorten the longest.`,
      );
    }
  });
}

/** The last value to arrive wins. A draft that another browser has changed meanwhile is kept as an earlier edit. */
export function storeItems(db: Database, account: number, { browser, since, items }: SyncRequest): void {
  if (items.length === 0) return;
  const changedElsewhere = `SELECT name, value, ${WRITTEN} FROM items
                            WHERE account = :account AND name = :name AND revision > :since AND browser != :browser`;
  withinQuota(db, account, () => {
    const revision = nextRevision(db, account);
    for (const { name, value } of items) {
      const item = { name, value: JSON.stringify(value), written: revision };
      const conflicting = db.optionalRow(StoredItem, changedElsewhere, { account, name, since, browser });
      const earlierEdit = conflicting && earlierEditOf(conflicting, item);
      writeItem(db, account, browser, revision, item);
      if (earlierEdit) writeItem(db, account, browser, revision, earlierEdit);
    }
  });
}

/** Puts back a value that a restore lost, unless a later one is stored. */
export function recoverItem(db: Database, account: number, recovered: StoredItem): void {
  const stored = storedItem(db, account, recovered.name);
  if (!stored || stored.written < recovered.written) {
    const revision = nextRevision(db, account);
    writeItem(db, account, NO_BROWSER, revision, { ...recovered, written: Math.min(recovered.written, revision) });
    return;
  }
  // A draft that was written since the restore may have started from the backup's text, without the recovered edits.
  const writtenSinceRestore = stored.written > lastRestoreTime(db);
  if (!writtenSinceRestore) return;
  const earlierEdit = earlierEditOf(recovered, stored);
  if (earlierEdit && !storedItem(db, account, earlierEdit.name)) recoverItem(db, account, earlierEdit);
}

/**
 * Returns `fields` as JSON, with the account's items after a revision added as `items`. Their text goes in as it is
 * stored, because parsing or indenting a deeply nested value takes many times its size.
 */
export function jsonWithItems(
  db: Database,
  account: number,
  fields: object,
  { since, includeRemoved }: { since: number; includeRemoved: boolean },
): string {
  const rows = db.rows(
    NameAndValue,
    `SELECT name, value FROM items
     WHERE account = :account AND revision > :since AND (:includeRemoved OR value != :removed) ORDER BY name`,
    { account, since, includeRemoved, removed: REMOVED },
  );
  const items = rows.map(({ name, value }) => `\n    {"name": ${JSON.stringify(name)}, "value": ${value}}`);
  const withoutClosingBrace = JSON.stringify(fields, null, 2).slice(0, -"\n}".length);
  return `${withoutClosingBrace},\n  "items": [${items.join(",")}\n  ]\n}`;
}
