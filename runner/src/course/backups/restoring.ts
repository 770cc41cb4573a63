// Replaces a database's contents with a backup's, while a server may be using it, and loses none of what it replaces.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../protocol/failure";
import { backUp, checkSound, copyBackup } from "./backups";
import { Database, databaseIn, quoted } from "../database/database";
import { explain, isFault } from "../database/errors";
import { emailsWithDisplacedWork, holdWork, type Inventory, inventoryOf, workBeyond } from "./displacedWork";

const COMPANIONS = ["", "-wal", "-shm", "-journal"];
/** Whoever held these since the backup must not be let in as someone else. */
const NOT_RESTORED = ["sessions", "links"];
/** Newer work needs these in order to come back, so the backup's rows are added to them. */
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
function openIfSound(path: string): Database | undefined {
  let db: Database | undefined;
  try {
    db = new Database(path);
    checkSound(db);
    return db;
  } catch (error) {
    db?.close();
    if (isFault(error, "damaged")) return undefined;
    throw error;
  }
}

function replaceTables(db: Database): void {
  const tables = db
    .all<{ name: string }>("SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    .map(({ name }) => name);
  for (const table of tables.filter((name) => !NOT_EMPTIED.includes(name))) db.exec(`DELETE FROM main.${table}`);
  for (const table of tables.filter((name) => !NOT_RESTORED.includes(name))) {
    const insert = NOT_EMPTIED.includes(table) ? "INSERT OR IGNORE" : "INSERT";
    db.exec(`${insert} INTO main.${table} SELECT * FROM backup.${table}`);
  }
}

/** One transaction keeps the old contents and replaces them, so no write can be acknowledged between the two. */
function replaceContents(db: Database, copy: string, backup: Inventory, aside: string | undefined): void {
  db.exec(`PRAGMA foreign_keys = OFF; ATTACH ${quoted(copy)} AS backup`);
  try {
    db.transaction(() => {
      if (aside) backUp(db, aside);
      const newer = workBeyond(db, backup);
      replaceTables(db);
      holdWork(db, newer);
      db.run("INSERT INTO main.restores VALUES (?)", Date.now());
    });
  } catch (error) {
    // It is a copy of what is still in place, and the server needs the room.
    if (aside && isFault(error, "disk-full")) rmSync(aside, { force: true });
    throw error;
  } finally {
    db.exec("DETACH backup");
  }
}

function restoreCopy(folder: string, copy: string, backup: Inventory): Restored {
  const path = databaseIn(folder);
  const stamp = new Date().toISOString().replace(/[:.]/g, "-");
  const aside = existsSync(path) ? join(folder, `before-restore-${stamp}.db`) : undefined;
  const sound = openIfSound(path);
  if (!sound) {
    for (const end of COMPANIONS.filter((each) => existsSync(path + each))) renameSync(path + end, `${aside}${end}`);
  }
  const db = sound ?? new Database(path);
  try {
    db.patiently(() => replaceContents(db, copy, backup, sound && aside));
    return { replaced: aside ?? null, damaged: !sound, waiting: emailsWithDisplacedWork(db).length };
  } finally {
    db.close();
  }
}

/** A running server simply sees the result. While it is under way, that server refuses writes. */
export function restore(folder: string, file: string): Restored {
  const copy = join(folder, `restoring-${randomUUID()}.db`);
  try {
    mkdirSync(folder, { recursive: true });
    return restoreCopy(folder, copy, copyBackup(file, copy, inventoryOf));
  } catch (error) {
    const cause = messageOf(explain(error, folder)).replace(/\.$/, "");
    throw new Error(`Cannot restore ${file}: ${cause}. Nothing was lost.`, { cause: error });
  } finally {
    for (const end of COMPANIONS) rmSync(copy + end, { force: true });
  }
}
