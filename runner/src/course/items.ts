import type { Item, SyncRequest } from "../protocol/learning";
import { formatBytes } from "../protocol/limits";
import type { Database } from "./database";
import { Refusal } from "./refusal";

const MOST_ITEMS = 5000;
const MOST_BYTES = 16 * 1024 * 1024;

export function revisionOf(db: Database, account: number): number {
  const sql = `SELECT max(coalesce((SELECT max(revision) FROM items WHERE account = ?1), 0),
                          coalesce((SELECT max(revision) FROM answers WHERE account = ?1), 0))`;
  return db.value<number>(sql, account) ?? 0;
}

/** It follows the clock, so that after a restore it is still above any that a browser has seen. */
export const nextRevision = (db: Database, account: number): number =>
  Math.max(Date.now(), revisionOf(db, account) + 1);

/** The last to arrive wins. A draft that another browser has changed meanwhile is set aside, as by a reset. */
export function storeItems(db: Database, account: number, { browser, since, items }: SyncRequest): void {
  if (items.length === 0) return;
  db.transaction(() => {
    const revision = nextRevision(db, account);
    const put = (name: string, value: string): number =>
      db.run("REPLACE INTO items VALUES (?, ?, ?, ?, ?)", account, name, browser, revision, value);
    const unseen = "SELECT value FROM items WHERE account = ? AND name = ? AND revision > ? AND browser != ?";
    const overtaken = items.flatMap(({ name, value }) => {
      const theirs = name.startsWith("draft:") ? db.value<string>(unseen, account, name, since, browser) : undefined;
      return theirs === undefined || ["null", JSON.stringify(value)].includes(theirs) ? [] : [{ name, theirs }];
    });
    for (const { name, value } of items) put(name, JSON.stringify(value));
    for (const { name, theirs } of overtaken) put(name.replace("draft:", "reset:"), theirs);

    const full = "SELECT count(*) > ? OR sum(octet_length(value)) > ? FROM items WHERE account = ? AND value != 'null'";
    // Removals are kept so that other browsers hear of them, but not without end.
    db.run(
      `DELETE FROM items WHERE rowid IN
       (SELECT rowid FROM items WHERE account = ? AND value = 'null' ORDER BY revision DESC LIMIT -1 OFFSET ?)`,
      account,
      MOST_ITEMS,
    );
    if (db.value(full, MOST_ITEMS, MOST_BYTES, account)) {
      throw new Refusal(
        413,
        `An account keeps ${MOST_ITEMS} drafts, of ${formatBytes(MOST_BYTES)} in all. Shorten the longest.`,
      );
    }
  });
}

/** It changes with each restore, after which a browser may have work that the server has lost. */
export const epochOf = (db: Database): number => db.value<number | null>("SELECT max(at) FROM restores") ?? 0;

export function itemsSince(db: Database, account: number, since: number): Item[] {
  return db
    .all<{ name: string; value: string }>(
      "SELECT name, value FROM items WHERE account = ? AND revision > ?",
      account,
      since,
    )
    .map(({ name, value }) => ({ name, value: JSON.parse(value) as unknown }));
}
