// Numbers each change to an account's answers and items, so that a browser can ask for the changes it has not seen.
import * as z from "zod";
import type { Database } from "../database/database";

export function latestRevision(db: Database, account: number): number {
  return db.value(
    z.int(),
    `SELECT max(coalesce((SELECT max(revision) FROM items WHERE account = :account), 0),
                coalesce((SELECT max(revision) FROM answers WHERE account = :account), 0))`,
    { account },
  );
}

/** It follows the clock, so that after a restore it is still above any that a browser has seen. */
export function nextRevision(db: Database, account: number): number {
  return Math.max(Date.now(), latestRevision(db, account) + 1);
}

/** When a backup was last restored, or 0. After a restore, a browser may have work that the server has lost. */
export function lastRestoreTime(db: Database): number {
  return db.value(z.int(), "SELECT coalesce(max(at), 0) FROM restores");
}
