// Replaces a database's contents with a backup's, while a server may be using it, and loses none of what it replaces.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { messageOf } from "../../protocol/failure";
import { Database, databaseIn } from "../database/database";
import { classifyError, isFault } from "../database/errors";
import { sqlLiteral } from "../database/parameters";
import { backUp, checkIntegrity, copyBackup } from "./backups";
import {
  emailsWithDisplacedWork,
  storeDisplacedWork,
  type RecordNames,
  recordNamesIn,
  workMissingFrom,
} from "./displacedWork";

/** What follows the database's name in the name of each of its files. */
const FILE_SUFFIXES = ["", "-wal", "-shm", "-journal"];
/** These tables are left empty: a session or a link from before the restore must not let anyone in as someone else. */
const NOT_RESTORED = ["sessions", "links"];
/** Recovering newer work needs these tables, so the backup's rows are added to the ones that they have. */
const NOT_EMPTIED = ["questions", "receiptKeys"];

export interface Restored {
  /** The file that keeps what was there before. */
  replaced: string | null;
  /** Whether that was too damaged to read, so that newer work can come only from browsers. */
  damaged: boolean;
  /** How many people have work that is newer than the backup. */
  waiting: number;
}

/** The database, or undefined if it is damaged. */
function openIfIntact(path: string): Database | undefined {
  let db: Database | undefined;
  try {
    db = new Database(path);
    checkIntegrity(db);
    return db;
  } catch (error) {
    db?.close();
    if (isFault(error, "damaged")) return undefined;
    throw error;
  }
}

function replaceTables(db: Database): void {
  const sql = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'";
  const tables = db.values(z.string(), sql);
  for (const table of tables) {
    if (!NOT_EMPTIED.includes(table)) db.exec(`DELETE FROM main.${table}`);
  }
  for (const table of tables) {
    if (NOT_RESTORED.includes(table)) continue;
    const insert = NOT_EMPTIED.includes(table) ? "INSERT OR IGNORE" : "INSERT";
    db.exec(`${insert} INTO main.${table} SELECT * FROM backup.${table}`);
  }
}

/** One transaction saves the old contents to `saveTo` and replaces them, so no write can be acknowledged in between. */
function replaceContents(db: Database, copy: string, backup: RecordNames, saveTo: string | undefined): void {
  db.exec(`PRAGMA foreign_keys = OFF; ATTACH ${sqlLiteral(copy)} AS backup`);
  try {
    db.transaction(() => {
      if (saveTo) backUp(db, saveTo);
      const newer = workMissingFrom(backup, db);
      replaceTables(db);
      storeDisplacedWork(db, newer);
      db.run("INSERT INTO main.restores (at) VALUES (:now)", { now: Date.now() });
    });
  } catch (error) {
    // It is a copy of what is still in place, and the server needs the room.
    if (saveTo && isFault(error, "disk-full")) rmSync(saveTo, { force: true });
    throw error;
  } finally {
    db.exec("DETACH backup");
  }
}

function restoreCopy(folder: string, copy: string, backup: RecordNames): Restored {
  const path = databaseIn(folder);
  const stamp = new Date().toISOString().replace(/[:.]/g, "-");
  const saveTo = existsSync(path) ? join(folder, `before-restore-${stamp}.db`) : undefined;
  const intact = openIfIntact(path);
  if (!intact) {
    // A damaged database cannot be copied, so its files are moved as they are.
    for (const suffix of FILE_SUFFIXES) {
      if (existsSync(path + suffix)) renameSync(path + suffix, `${saveTo}${suffix}`);
    }
  }
  const db = intact ?? new Database(path);
  try {
    db.withLongLockWait(() => replaceContents(db, copy, backup, intact ? saveTo : undefined));
    return { replaced: saveTo ?? null, damaged: !intact, waiting: emailsWithDisplacedWork(db).length };
  } finally {
    db.close();
  }
}

/** A running server simply sees the result. While it is under way, that server refuses writes. */
export function restore(folder: string, file: string): Restored {
  const copy = join(folder, `restoring-${randomUUID()}.db`);
  try {
    mkdirSync(folder, { recursive: true });
    const backup = copyBackup(file, copy, recordNamesIn);
    return restoreCopy(folder, copy, backup);
  } catch (error) {
    const cause = messageOf(classifyError(error, folder)).replace(/\.$/, "");
    throw new Error(`Cannot restore ${file}: ${cause}. Nothing was lost.`, { cause: error });
  } finally {
    for (const suffix of FILE_SUFFIXES) rmSync(copy + suffix, { force: true });
  }
}
